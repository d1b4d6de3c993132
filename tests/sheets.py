"""Reading a character's sheet in tests."""


def section(sheet, title):
    return next(one for column in sheet.columns for one in column if one.title == title)
