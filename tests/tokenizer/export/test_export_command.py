def test_the_file_is_written_byte_for_byte(mergelab):
    out = mergelab("export", "school", "--to", "csv").stdout
    assert out.startswith("\ufeffstep,")
    assert "\r\n1,학,교,학교,13," in out


def test_a_refusal_writes_nothing(mergelab):
    done = mergelab("export", "classic", "--unit", "byte", "--to", "codes")
    assert (done.returncode, done.stdout) == (2, "")
    assert "unit “byte”" in done.stderr


def test_an_unknown_format(mergelab):
    done = mergelab("export", "classic", "--to", "pdf")
    assert done.returncode == 2
    assert "tokenizer.json, codes" in done.stderr
