import json
import socket

import pytest


def test_train_prints_a_table(mergelab):
    out = mergelab("train", "classic").stdout
    assert out.splitlines()[4].split() == ["1", "e", "+", "s", "es", "9", "9", "3", "tied"]
    assert "21 tokens, 9 in use" in out


def test_train_prints_the_log(mergelab):
    data = json.loads(mergelab("train", "love", "--merges", 3, "--force", 1, "o", "v", "--json").stdout)
    assert (data["format"], data["version"], data["stop"]) == ("mergelab-log", 1, "merges")
    assert [(each["token"], each["forced"]) for each in data["events"]] == [
        ("ov", True),
        ("lov", False),
        ("love", False),
    ]


def test_standard_input_and_how_it_was_read(mergelab):
    done = mergelab("train", "-", "--json", stdin="학교,6\n학생,5\n".encode("cp949"))
    assert [entry["word"] for entry in json.loads(done.stdout)["dictionary"]] == ["학교", "학생"]
    assert "words with counts (CP949): 2 distinct words, 11 in all" in done.stderr


def test_a_saved_run_is_a_corpus(mergelab, tmp_path):
    saved = mergelab("train", "hug", "--algorithm", "wordpiece", "--json").stdout
    (tmp_path / "run.json").write_text(saved, "utf-8")
    assert mergelab("train", tmp_path / "run.json", "--json").stdout == saved


@pytest.mark.parametrize(
    ("method", "tokens", "decoded"),
    [
        ("merges", "low est</w> low</w>", "lowest low"),
        ("word", "[UNK] low", "[UNK] low"),
        ("char", "l o w e s t l o w", "lowestlow"),
        ("mixed", "<B>l <M>o <M>w <M>e <M>s <E>t low", "lowest low"),
    ],
)
def test_encode(mergelab, method, tokens, decoded):
    data = json.loads(mergelab("encode", "classic", "lowest low", "--method", method, "--json").stdout)
    assert (data["tokens"], data["decoded"]) == (tokens.split(), decoded)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "nowhere.txt"], "no file or built-in corpus"),
        (["train", "classic", "--column", "2"], "no table"),
        (["train", "-"], "empty"),
        (["train", "classic", "--tie", "last"], "first, smallest"),
        (["train", "classic", "--merges", "ten"], "'--merges': Input should be a valid integer"),
        (["train", "classic", "--force", "2", "x", "y"], "not a candidate"),
        (["encode", "classic", "low", "--method", "best"], "merges, longest"),
    ],
)
def test_bad_input_exits_with_2(mergelab, arguments, cause):
    done = mergelab(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_busy_port_is_named(mergelab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = mergelab("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1], "--no-browser")
    assert done.returncode == 2
    assert "--port" in done.stderr
