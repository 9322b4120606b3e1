from urllib.parse import urlencode

import pytest
from playwright.sync_api import FilePayload, expect
from tokenizers import Tokenizer

from benchmarks.harness import MERGELAB, free_port, serve
from mergelab.screens.languages.costs import SENTENCES
from tests.browser.screen import at_rest, at_step, button, chips, copied_link, overflow, pick, press
from tokenizer import InputError
from tokenizer.real import hub


@pytest.fixture(scope="module")
def downloaded(unavailable):
    try:
        return [hub.download(key) for key in ("gpt2", "bert", "t5")]
    except InputError as error:
        unavailable(f"The Hugging Face Hub is out of reach: {error}")


def row(page, name):
    return page.locator(f"[data-method='{name}']")


def add(page, name):
    page.get_by_role("textbox", name="Another model's name").fill(name)
    button(page, "Add").click()


def open_menu(page):
    page.locator(".st-key-models_menu button").first.click()


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files(
        FilePayload(name=name, mimeType="text/plain", buffer=data)
    )


def test_rows_and_details(visit, downloaded):
    page = visit("/models?text=brutalist+한&detail=first&part=2", ready=".first-rules")
    expect(page.locator(".first-rules .mark").first).to_have_text("21")
    assert chips(row(page, "gpt2")) == ["br ut alist   <0xED><0x95> <0x9C>"]
    expect(row(page, "gpt2").locator(".spelled")).to_have_text("한")
    expect(row(page, "(yours)")).to_have_count(0)
    button(page, "First").click()
    expect(page.locator(".first-rules .option").first).to_have_text("1␣ + t → ␣t")
    button(page, "Family tree").click()
    expect(page.locator(".tree .chip").first).to_have_text("alist")
    button(page, "Replay").click()
    at_step(page, 0)
    press(page, "End")
    expect(page.locator(".sentence")).to_contain_text("3 tokens: br ut alist")
    row(page, "bert").locator(".flow-word").first.click()
    expect(page.locator(".sentence")).to_contain_text("The longest that is: brutal")
    expect(row(page, "gpt2").locator(".pointed")).to_have_count(1)
    button(page, "From text to ids").click()
    expect(page.locator("[data-stage=special]")).to_have_text("before: [CLS] 101 · after: [SEP] 102")
    button(page, "Show the split").click()
    expect(page.locator(".branches")).to_contain_text("up to a space or a punctuation mark")
    button(page, "Replay").click()

    open_menu(page)
    add(page, "https://huggingface.co/google-t5/t5-small/tree/main")
    expect(page.locator(".stage.unigram")).to_be_visible()
    expect(page.locator(".st-key-models_choice")).to_have_count(0)
    assert "models=gpt2%2Cbert%2Ct5" in copied_link(page)


def test_the_cost_of_korean_and_its_cure(visit, downloaded):
    page = visit(f"/models?{urlencode({'detail': 'cost', 'say_en': 'Hello there'})}", ready=".finding")
    expect(page.locator(".finding")).to_contain_text("53 tokens for the Korean sentence and 2 for")
    button(page, "Restore the samples").click()
    expect(page.locator(".finding")).to_contain_text("10 for the English one: 5.3×")
    expect(page.locator(".finding")).to_contain_text("46,958 touch Latin letters and 7 touch Hangul")
    page.get_by_role("textbox", name="German").fill("Hallo")
    expect(page.locator(".cost-figures[data-language=de]")).to_contain_text("5 / 2 = 2.5")
    button(page, "The cure: teach it Korean →").click()
    at_step(page, 0)
    expect(page.locator("[data-slot=bar_ko] b")).to_have_text("53")
    page.locator(".scrubber input").fill("500")
    expect(page.locator("[data-slot=bar_ko] b")).to_have_text("14")
    expect(page.locator("[data-slot=bar_en] b")).to_have_text("10")
    at_rest(page)
    assert overflow(page)[0] == 0
    with page.expect_download() as saved:
        button(page, "Download tokenizer.json with 500 new merges").click()
    library, old = Tokenizer.from_file(str(saved.value.path())), Tokenizer.from_buffer(downloaded[0])
    assert len(library.encode(SENTENCES["ko"]).ids) == 14
    assert old.get_vocab().items() <= library.get_vocab().items()
    assert "say_de=Hallo" in copied_link(page)


def test_without_a_network_uploads_still_work(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    with serve(MERGELAB) as offline:
        page = visit(f"{offline.url}/models?corpus=classic&text=LOWEST", ready=".welcome")
        button(page, "Download GPT-2, BERT uncased").click()
        expect(page.get_by_role("alert")).to_have_count(2)
        open_menu(page)
        errors = page.locator(".st-key-models_choice").get_by_role("alert")
        add(page, "owner/two words")
        expect(errors.last).to_have_text(str(InputError("hub_bad_name", name="owner/two words")))
        upload(page, "model.gguf", b"GGUF\x03\0\0\0")
        expect(errors.last).to_contain_text("GGUF")
        assert "models=" not in page.url
        upload(page, "codes.txt", b"e s\nes t\nl o\nlo w\n")
        expect(page.locator(".assumed")).to_contain_text("subword-nmt")
        pick(page, "Lower-case", "Yes")
        expect(row(page, "(file)").locator(".chip")).to_have_text(["low", "est", "</w>"])
        expect(page.locator(".position")).to_have_text("0 of 4 steps")
        expect(row(page, "(yours)")).to_be_visible()
        page.close()
