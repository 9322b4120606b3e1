"""Our way from text to marked words and back, said in the stages that the `tokenizers` library has.

Its normalisers all run before its pre-tokenisers, but we split first and then decompose and mark each word.
So a normaliser puts a separator after each word, and the pre-tokeniser only has to cut there. The patterns
are Oniguruma's, where `\\K` keeps what was matched before it.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from tokenizer.export.lookalikes import is_spellable, lookalikes, safe_cut
from tokenizer.text.byte_letters import to_letters
from tokenizer.text.patterns import PATTERNS
from tokenizer.text.tokens import CONTINUES, END, START, Token
from tokenizer.training import AnyLog

Stage: TypeAlias = dict[str, Any]

# Python lower-cases a capital sigma by its place in the word, and the library does not.
FINAL_SIGMA = r"[\p{Cased}&&\P{Case_Ignorable}]\p{Case_Ignorable}*\KΣ(?!\p{Case_Ignorable}*+\p{Cased})"

# NFC replaces this space with another, so normalised text never holds it.
NEVER_IN_NFC = "\u2000"
PRIVATE_USE = 0xF0000


class Stages:
    def __init__(self, log: AnyLog) -> None:
        self.log = log
        self.settings = settings = log.settings
        self.marker = settings.word_marker
        self.bytes = settings.unit == "byte"
        #: GPT-2's own arrangement, which the library has ready-made.
        self.like_gpt2 = self.bytes and settings.keeps_spaces and self.marker == "none"
        #: `unknown` is a character that the alphabet lacks. Any other such character may be turned into it.
        self.unknown, spare = _spare_characters(log)
        self.separator = " " if not settings.keeps_spaces else NEVER_IN_NFC if self.bytes else spare
        gap = r"\s" if not settings.keeps_spaces else _literal(self.separator)
        self.gap, self.letter = f"[{gap}]", f"[^{gap}]"

    def normalizer(self) -> Stage:
        stages = [*self._normalise(), *self._separate(), *self._hide(), *self._mark(), *self._cut()]
        return {"type": "Sequence", "normalizers": stages}

    def pre_tokenizer(self) -> Stage:
        if self.like_gpt2 and self.settings.split in ("gpt2", "none"):
            return _byte_level(use_regex=self.settings.split == "gpt2")
        split = {"type": "Split", "pattern": {"Regex": self.gap}, "behavior": "Removed", "invert": False}
        if self.like_gpt2:
            split |= {"pattern": {"Regex": PATTERNS[self.settings.split].pattern}, "behavior": "Isolated"}
        stages: list[Stage] = [split if self.settings.keeps_spaces else {"type": "WhitespaceSplit"}]
        if self.bytes:
            stages.append(_byte_level(use_regex=False))
        if self.bytes and self.marker == "start":  # any earlier, and the marker would become three bytes
            stages.append(
                {"type": "Metaspace", "replacement": START, "prepend_scheme": "always", "split": False}
            )
        return {"type": "Sequence", "pretokenizers": stages}

    def decoder(self) -> Stage:
        spaced = not self.settings.keeps_spaces and self.marker != "none"
        space = "" if not spaced else to_letters(b" ") if self.bytes else " "
        at_end = self.marker in ("end", "attached")
        stages = []
        if at_end:
            stages.append(_replace(rf"{END}\z", space))
        elif self.marker == "start":
            stages.append(_replace(rf"\A{START}", space))
        elif self.marker == "continuation":
            continues = rf"{CONTINUES}(?!\z)"
            stages += [_replace(rf"\A(?!{continues})", space), _replace(rf"\A{continues}", "")]
        stages.append(_byte_level(use_regex=False) if self.bytes else {"type": "Fuse"})
        if spaced:
            stages.append(_replace(r" \z" if at_end else r"\A ", ""))
        return {"type": "Sequence", "decoders": stages}

    def _normalise(self) -> Iterator[Stage]:
        if self.settings.normalize == "nfc":
            yield {"type": "NFC"}
        if self.settings.lowercase:
            yield _replace(FINAL_SIGMA, "ς")
            yield _replace("İ", "i")
            yield {"type": "Lowercase"}

    def _separate(self) -> Iterator[Stage]:
        if self.settings.keeps_spaces and not self.bytes:
            yield _replace(self.gap, self.unknown)
        if self.settings.split != "whitespace" and not self.like_gpt2:
            yield _replace(rf"(?:{PATTERNS[self.settings.split].pattern})\K", self.separator)
        if self.settings.unit == "jamo":
            yield {"type": "NFD"}

    def _hide(self) -> Iterator[Stage]:
        """Keep the library from knowing text that we do not know."""
        if self.marker == "start" and not self.bytes:
            yield _replace(START, self.unknown)
        spellable = {text: is_spellable(self.log, text) for text in lookalikes(self.log)}
        yield from (_replace(self._misread(text), self.unknown) for text in spellable if not spellable[text])
        if any(spellable.values()) and not self.bytes:  # a word must be unknown as a whole before it is cut
            yield _replace(f"(?<!{self.letter})(?!{self._known_word()}){self.letter}+", self.unknown)

    def _mark(self) -> Iterator[Stage]:
        if self.marker == "end":
            ending = END[0] if self.settings.traits.method == "merges" else END  # BPE's suffix adds the rest
            yield _replace(f"(?<={self.letter})(?!{self.letter})", ending)
        elif self.marker == "start" and not self.bytes:
            yield {"type": "Prepend", "prepend": self.separator}
            yield _replace(f"{self.gap}(?={self.letter})", self.separator + START)

    def _cut(self) -> Iterator[Stage]:
        resume = self.separator + (CONTINUES if self.marker == "continuation" else "")
        for text in lookalikes(self.log):
            if is_spellable(self.log, text) and (gap := safe_cut(self.log, text)):
                not_last = self.letter if text == END else ""  # a word's last `</w>` is the real one
                yield _replace(rf"{self._misread(text[:gap])}\K(?={_literal(text[gap:])}{not_last})", resume)

    def _misread(self, text: str) -> str:
        """Where the library could misread `text`. Inside a word it looks only for tokens with the prefix."""
        return (f"(?<!{self.letter})" if self.marker == "continuation" else "") + _literal(text)

    def _known_word(self) -> str:
        letters = [symbol for symbol in self.log.symbols.alphabet if symbol.data]
        first = _any_of(symbol.data.decode() for symbol in letters if not symbol.prefix)
        later = _any_of(symbol.data.decode() for symbol in letters if symbol.prefix)
        return f"{first}{later if self.marker == 'continuation' else first}*+(?!{self.letter})"


def isolate_unknown(alphabet: Iterable[Token]) -> Stage:
    """Make a word of each character that the alphabet lacks. Unigram would fuse a row of them into one id."""
    others = f"[^{_literal(''.join(symbol.text for symbol in alphabet))}]"
    return {"type": "Split", "pattern": {"Regex": others}, "behavior": "Isolated", "invert": False}


def _spare_characters(log: AnyLog) -> tuple[str, str]:
    taken = {symbol.data for symbol in log.symbols.alphabet}
    spare = (chr(code) for code in range(PRIVATE_USE, 0x110000) if chr(code).encode() not in taken)
    return next(spare), next(spare)


def _replace(pattern: str, content: str) -> Stage:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def _byte_level(*, use_regex: bool) -> Stage:
    return {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False, "use_regex": use_regex}


def _literal(text: str) -> str:
    return "".join(char if char.isalnum() else rf"\x{{{ord(char):X}}}" for char in text)


def _any_of(characters: Iterable[str]) -> str:
    return f"[{_literal(''.join(characters))}]"
