import json


def test_an_offered_model(mergelab, fetched):
    fetched("bert")
    result = json.loads(mergelab("explain", "bert", "Hello", "--json").stdout)
    assert (result["tokens"], result["ids"], result["decoded"]) == (["hello"], [7592], "hello")


def test_a_file(mergelab, tmp_path):
    (tmp_path / "codes").write_text("e s\nes t\n")
    out = mergelab("explain", tmp_path / "codes", "best").stdout
    assert "rule 2: es + t" in out
    assert "Tokens (3): b est </w>" in out
    assert "The file has no ids" in out


def test_a_missing_file(mergelab, tmp_path):
    done = mergelab("explain", tmp_path / "tokenizer.json", "low")
    assert done.returncode == 2
    assert "no tokenizer file" in done.stderr
