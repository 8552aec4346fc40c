"""A trace as a worked solution, in Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from versionspace.phrases import in_order, printable
from versionspace.space import VersionSpace
from versionspace.views import walkthrough_text as words
from versionspace.views.boundaries import BOUNDARY_NAMES, member_text
from versionspace.views.trace import MARKS, BoundaryText, boundary_texts
from versionspace.views.walkthrough import walkthrough
from versionspace.views.words import first_cells

_TITLE = "Candidate elimination, step by step"
_KEY = "+ marks a member that comes, - one that goes, and × a candidate that is passed over."
_MOST_STEPS, _MEMBERS, _CELLS = 60, 24, 60

_PREAMBLE = r"""\documentclass{article}
\usepackage{iftex,amssymb}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
%s\else
  \usepackage{fontspec}
\fi
\usepackage[margin=25mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\newenvironment{members}
  {\begin{list}{}{\setlength{\itemsep}{0pt}\setlength{\parsep}{1pt}\setlength{\topsep}{0pt}}}
  {\end{list}}
\raggedright
\begin{document}
"""
_SIGNS = {
    "∅": r"\varnothing",
    "≤": r"\leq",
    "≥": r"\geq",
    "≠": r"\neq",
    "∈": r"\in",
    "∉": r"\notin",
    "×": r"\times",
    "<": "<",
    ">": ">",
}
_LATEX = str.maketrans(
    {sign: f"${command}$" for sign, command in _SIGNS.items()}
    | {special: "\\" + special for special in "#$%&_{}"}
    # Braces keep these from forming ligatures, or optional arguments.
    | {joining: f"{{{joining}}}" for joining in "[]-"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
    }
)


class _Markdown:
    line_break = "\\\n  "

    def document(self, parts: Sequence[str]) -> str:
        return "\n\n".join(parts) + "\n"

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.text(text)}"

    def text(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|$&~@]|^[-+]|:(?=\S)", r"\\\g<0>", in_order(printable(text)))

    def value(self, text: str) -> str:
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        space = " " * ("`" in text)
        return f"{fence}{space}{in_order(printable(text))}{space}{fence}"

    def strong(self, text: str) -> str:
        return f"**{self.text(text)}**"

    def items(self, items: Sequence[tuple[str, str]]) -> str:
        return "\n".join(
            f"- {f'**{self.text(mark)}** ' * bool(mark)}{text}" for mark, text in items
        )


class _Latex:
    line_break = "\\newline\n  "

    def document(self, parts: Sequence[str]) -> str:
        body = "\n\n".join(parts)
        # pdfLaTeX stops at a character that it has no font for, so it is told to show the number.
        foreign = sorted({ord(character) for character in body if not character.isascii()})
        stand_ins = "".join(
            f"  \\ifcsname u8:\\detokenize{{{chr(code)}}}\\endcsname\\else"
            f"\\DeclareUnicodeCharacter{{{code:04X}}}{{{{[U+{code:04X}]}}}}\\fi\n"
            for code in foreign
            if code > 0xFF
        )
        return f"{_PREAMBLE % stand_ins}\n{body}\n\n\\end{{document}}\n"

    def heading(self, text: str, level: int) -> str:
        return f"\\{'sub' * (level - 1)}section*{{{self.text(text)}}}"

    def text(self, text: str) -> str:
        escaped = printable(unicodedata.normalize("NFC", text)).translate(_LATEX)
        return escaped.replace(",,", ",{},")

    def value(self, text: str) -> str:
        return f"\\textsf{{{self.text(text)}}}"

    def strong(self, text: str) -> str:
        return f"\\textbf{{{self.text(text)}}}"

    def items(self, items: Sequence[tuple[str, str]]) -> str:
        marks = {"": "", "+": "$+$", "-": "$-$", "×": r"$\times$"}
        lines = [f"  \\item[{marks[mark]}] {text}" for mark, text in items]
        return "\n".join(["\\begin{members}", *lines, "\\end{members}"])


_Markup = _Markdown | _Latex


def worked_solution(space: VersionSpace, to: str) -> str:
    """The steps of a space as a whole document, in `markdown` or `latex`."""
    markup = _Markdown() if to == "markdown" else _Latex()
    return markup.document(list(_parts(space, markup)))


def _parts(space: VersionSpace, markup: _Markup) -> Iterator[str]:
    stages, examples = walkthrough(space, _MEMBERS, _MOST_STEPS), space.examples
    yield markup.heading(_TITLE, 1)
    yield from map(markup.text, [*words.introduction(space, stages), f"Below, {_KEY}"])
    for stage in stages:
        yield markup.heading(words.heading(stage, examples), 2)
        if stage.role == "example":
            named = words.named_cells(examples, row := stage.step.example - 1)
            cells = first_cells(named.values(), len(named), _CELLS)
            yield f"{markup.value(cells)} {markup.text(f'({examples.place(row)})')}"
        yield from map(markup.text, words.remarks(stage, examples))
        yield from _boundaries(boundary_texts(stage.step), markup)
        yield markup.text(words.size_sentence(stage))
    yield markup.heading("Result", 2)
    for text, items in words.outcome(space):
        yield markup.text(text)
        if items:
            yield markup.items([("", _lines(item, markup)) for item in items])
    if space.status == "open":
        yield from _boundaries(boundary_texts(stages[-1].step, with_changes=False), markup)


def _lines(text: str, markup: _Markup) -> str:
    return markup.line_break.join(markup.value(line.strip()) for line in text.split("\n"))


def _boundaries(boundaries: Iterable[BoundaryText], markup: _Markup) -> Iterator[str]:
    for name, members, remark in boundaries:
        items = [
            (MARKS[what], _lines(member_text(h), markup) + markup.text(reason and f" ({reason})"))
            for h, what, reason in members
        ]
        yield f"{markup.strong(name)}, the {BOUNDARY_NAMES[name]}:"
        yield markup.items(items + ([("", markup.text(remark))] if remark else []))
