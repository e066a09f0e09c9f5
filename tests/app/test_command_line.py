def test_version_is_printed_once(thalweg):
    assert thalweg("--version", ranks=2).stdout.count("thalweg") == 1


def test_unknown_command_gives_one_message_on_three_ranks(thalweg):
    assert "frobnicate" in thalweg.error("frobnicate", ranks=3)


def test_no_command_is_bad_input(thalweg):
    assert "no command" in thalweg.error()
