from rules.words import plain


def test_a_reroll_after_a_rename_names_the_character_once(campaign):
    playing = campaign("cypher", "pc Tor type=warrior", "set Tor xp=1", "check Tor might difficulty=9 dice=3")
    playing.run("set Tor name=Toran")
    told = [plain(line.text) for line in playing.run("reroll Toran dice=12").lines]
    assert "Toran rolls Might and succeeds." in told
