"""BERT's vocab.txt: one token a line. How text is prepared is not in the file, so the tokens must tell."""

import unicodedata

import regex

from tokenizer.errors import InputError
from tokenizer.real.json_model import JsonModel
from tokenizer.real.library import Json
from tokenizer.real.model import RealModel
from tokenizer.text.tokens import CONTINUES, UNKNOWN

UNKNOWN_SPELLINGS = (UNKNOWN.text, "<unk>")
SPECIAL_TOKENS = ("[CLS]", "[SEP]", "[PAD]", "[MASK]")
LONGEST_WORD = 100

_RESERVED = regex.compile(r"\[.+\]|<.+>")
_JOINED_IDEOGRAPHS = regex.compile("[\u4e00-\u9fff]{2}")


def from_vocabulary(lines: list[str]) -> RealModel:
    ids = {token: number for number, token in enumerate(lines)}
    unknown = next((token for token in UNKNOWN_SPELLINGS if token in ids), None)
    if unknown is None:
        raise InputError("real_no_unknown")
    normalizer = _normalizer(" ".join(token for token in ids if not _RESERVED.fullmatch(token)))
    file = {
        "added_tokens": [_added(token, ids[token]) for token in (unknown, *SPECIAL_TOKENS) if token in ids],
        "normalizer": normalizer,
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": _frame(ids),
        "decoder": {"type": "WordPiece", "prefix": CONTINUES, "cleanup": True},
        "model": {
            "type": "WordPiece",
            "unk_token": unknown,
            "continuing_subword_prefix": CONTINUES,
            "max_input_chars_per_word": LONGEST_WORD,
            "vocab": ids,
        },
    }
    casing = "vocab_uncased" if normalizer["lowercase"] else "vocab_cased"
    accents = "accents_stripped" if normalizer["strip_accents"] else "accents_kept"
    return JsonModel(file, (casing, accents))


def _normalizer(tokens: str) -> Json:
    """BERT's, without any step that would put some of these tokens out of reach."""
    uncased = tokens == tokens.lower()
    has_accents = not unicodedata.is_normalized("NFD", tokens) or regex.search(r"\p{Mn}", tokens)
    return {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": not _JOINED_IDEOGRAPHS.search(tokens),
        "strip_accents": uncased and not has_accents,
        "lowercase": uncased,
    }


def _added(token: str, number: int) -> Json:
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {"id": number, "content": token, "special": True, **flags}


def _frame(ids: dict[str, int]) -> Json | None:
    if "[CLS]" not in ids or "[SEP]" not in ids:
        return None
    return {"type": "BertProcessing", "cls": ["[CLS]", ids["[CLS]"]], "sep": ["[SEP]", ids["[SEP]"]]}
