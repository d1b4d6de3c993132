"""The windows, put together from the widgets."""
