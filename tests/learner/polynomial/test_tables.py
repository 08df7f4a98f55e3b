"""Truth tables and S-boxes as people write them, each with what it means or why it is refused."""

import re
import shutil
import subprocess

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import Polynomial, parse_lookup_table

read = Polynomial.from_truth_table

TABLE_READINGS = {
    "x0*x1 + x0": [
        "0100",
        "01 00\n",
        "0 1 0 0",
        "[0, 1, 0, 0]",
        "[0 1 0 0]",
        "(False, True, False, False)",
        "0.0 1.0 0.0 0.0",
        "[0. 1. 0. 0.]",
        "0.000e+00\n1.000e+00\n0E+00\n0\n",
        "0,,\n1,,\n,,,\n0,,\n0,,",
        "0;1;0;0;",
        '"0","1","0","0"',
        "\ufeff# f\r\n0\r\n1\r\n\r\n0\r\n0\r\n",
        "table = {0, 1,\n 0, 0}; // f",
        "0x2",
        "0b0010",
        "4'b0010",
        "INIT = 4'h2;",
        "0\t1\t0\t0",
        "01000\n100",
    ],
    "x0*x1 + x1*x2 + x0": ["0xE2", "0Xe2\n", "0xE_2", "0xE2 E2", "8'hE2", "0xE2E\n2"],
    "x0*x1*x3 + x1*x2*x3 + x0*x1 + x0*x3 + x1*x2 + x0": ["0x00E2", "16'hE2"],
}

# A truth table, n, and the cause that its refusal must name.
TABLE_REFUSALS = [
    ((1, -1, -1, 1), None, "values must be 0 or 1, but entry 1 is -1"),
    ((0, 1, 2, 0), None, "values must be 0 or 1, but entry 2 is 2"),
    ((0, None), None, "values must be 0 or 1"),
    ("[1, -1, -1, 1]", None, "values must be 0 or 1, but at entry 1 stands '-1'"),
    ("0100 0120", None, "at entry 4 stands '0120'"),
    ("01, 00", None, "at entry 0 stands '01'"),
    ("01; 00", None, "at entry 0 stands '01'"),
    ("0 10 1", None, "at entry 1 stands '10'"),
    ("0,1,,0,0", None, "empty"),
    ("0,1,#N/A,0", None, "stands '#N/A'"),
    ("0,0;1,0", None, "decimal"),
    ("0 0.5", None, "stands '0.5'"),
    ("0 1e1", None, "stands '1e1'"),
    ("E2", None, "begins with 0x"),
    ((0, 1, 0), None, "power of two, but this one has 3"),
    ((), None, "power of two"),
    ("", None, "power of two"),
    ("010", None, "power of two"),
    ("0xE20", None, "power of two, but this one has 12"),
    (((0, 1), (0, 0)), None, "flat sequence"),
    (0.5, None, "flat sequence"),
    ("\n".join(f"{i:03b}1" for i in range(8)), None, "list the inputs"),
    ("\n".join(" ".join(f"{i:03b}{i % 2}") for i in range(8)), None, "list the inputs"),
    *((rows, None, "several outputs") for rows in ["0110\n1000", "0 0\n1 1", "0,0,\n1,1,", "0;0\n1;1"]),
    *((rows, None, "several outputs") for rows in ["[[0, 1], [1, 0]]", "[0 0; 1 1]", "[0 0\n1 1]", "0110\n10\n00"]),
    *((rows, None, "several outputs") for rows in ["0110\t1000", "0b0110\n1000", "0x69\n96", "0x69\t96"]),
    ("['0110' '1000']", None, "several outputs"),
    ("4'hE2", None, "a number from 0 to 2^4"),
    ("0100", 3, "has 8 entries, but this one has 4"),
    ("01000100", 2, "has 4 entries, but this one has 8"),
    (0xE2, None, "give n"),
    (0x100, 3, "a number from 0 to 2^8 − 1"),
    (-1, 2, "a number from 0"),
    ("01", 28, "has 268435456 entries"),
    ("000\n011\n101\n110", None, "list the inputs"),
    (1, 29, "past the limit of 28"),
    ("01", -1, "n must be"),
]

PRESENT = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2]
BYTES = [(167 * i + 99) % 256 for i in range(256)]
FIVE_BITS = [(11 * i + 4) % 32 for i in range(32)]


def row(values, spelling="{:X}", between=" "):
    return between.join(map(spelling.format, values))


def grid(line, values=BYTES, width=16):
    return "\n".join(line(i // width, values[i : i + width]) for i in range(0, len(values), width))


LOOKUP_READINGS = [
    *((text, PRESENT) for text in [
        str(PRESENT),
        f"SBOX = {tuple(PRESENT)}  # 4 bits",
        f"S = bytes({PRESENT})",
        repr(np.array(PRESENT, np.uint8)),
        str(np.array(PRESENT)),
        str(dict(enumerate(PRESENT))),
        str(list(enumerate(PRESENT))),
        f"#include <stdint.h>\n/* 4 bits */\nstatic const uint8_t s4[16] = {{{row(PRESENT, '0x{:x}u', ', ')},\n}};",
        row(PRESENT),
        row(PRESENT, "{:.18e}", "\n"),
        f"```csv\n{row(PRESENT, '{}.0', ',')}\n```",
        row(PRESENT, between=""),
        row(PRESENT, "{:02}"),
        row(PRESENT, "{}", "\r\n"),
        row(PRESENT, "{:x}_x", ";"),
        row(PRESENT, "4'h{:x}", ", "),
        row(PRESENT, "0b{:04b}"),
        f"\ufeffTable 1: The 4-bit S-box\n\nx {row(range(16))}\nS[x] {row(PRESENT)}\n",
        f"{row(range(16), '{}')}\n{row(PRESENT, '{}')}",
        f"| x | {row(range(16), between=' | ')} |\n{'|---' * 17}|\n| S(x) | {row(PRESENT, between=' | ')} |",
        "\\begin{tabular}{|c|*{16}{c}|} \\hline\n$x$ & " + row(range(16), between=" & ") + " \\\\ \\hline\n"
        "$S_1(x)$ & " + row(PRESENT, "\\texttt{{{:x}}}", " & ") + " \\\\\n\\end{tabular}",
        *(between.join(pair.format(i, value) for i, value in enumerate(PRESENT)) for pair, between in [
            ("{}->{}", ", "), ("{}:{}", " "), ("{} → {}", " "), ("S[{}] = {};", "\n"), ("S({:x}) = {:x}", ", "),
            ("4'h{:x}: y = 4'h{:x};", "\n"),
        ]),
        f"x {row(range(16))}\nS(x) {row(PRESENT, '{}')}",
        "input,output\n" + "\n".join(f"{i},{value}" for i, value in enumerate(PRESENT)),
        "\n".join(f"{i:x} -> {value:x}" for i, value in enumerate(PRESENT)),
    ]),
    *((text, BYTES) for text in [
        grid(lambda _, values: row(values, "{:02x}")),
        grid(lambda _, values: row(values, "{}", ", ") + ",", width=15),
        "u8 s[16][16] = {\n" + grid(lambda _, values: "{" + row(values, "{:#04x}", ", ") + "},") + "\n};",
        f"   {row(range(16), '{:02x}')}\n" + grid(lambda i, values: f"{i:x}0 {row(values, '{:02x}')}"),
        f"x\\y {row(range(16))}\n" + grid(lambda i, values: f"{i:x} | {row(values, '{:02x}')}"),
        grid(lambda i, values: f"{16 * i:04x}: {row(values, '{:02x}')}"),
    ]),
    (grid(lambda i, values: f"x {row(range(16 * i, 16 * i + 16))}\nS(x) {row(values)}", FIVE_BITS), FIVE_BITS),
    ("0b10 ffff 3a2c 0001", [0x0B10, 0xFFFF, 0x3A2C, 1]),
    ("0b10, 3, 0, 1", [2, 3, 0, 1]),
    ("0 1 2 3", [0, 1, 2, 3]),
    ("[0, 1, 2, 3, 0, 1, 2, 3]", [0, 1, 2, 3, 0, 1, 2, 3]),
    ("0 4 1 5 2 6 3 7", [0, 4, 1, 5, 2, 6, 3, 7]),
    ("[0xC56B90AD3EF84712, 0x1]", [0xC56B90AD3EF84712, 1]),
    ("0 1 1 0", [0, 1, 1, 0]),
    ("[0, 0x10, 10, 300]", [0, 16, 10, 300]),
]  # fmt: skip

LOOKUP_REFUSALS = [
    ("", "holds no table"),
    ("input,output\n0,\n1,\n2,\n3,", "no values beside them"),
    ("NaN,1,2,0", "'NaN' is no entry"),
    (str(PRESENT[1:]), "has 15 entries"),
    (f"int s[32] = {{{row(PRESENT, '{}', ', ')}}};", "declared with 32 entries, but has 16"),
    ("[1, -1, 2, 0]", "'-1' is no entry"),
    ("1 0 2.5 3", "'2.5' is no entry"),
    ("1,,0,2,3", "empty"),
    ("00 01 11 10", "--table-base"),
    ("{010, 011, 02, 03}", "--table-base"),
    ("0x10, 1f, 2, 3", "--table-base"),
    (row(BYTES, "{}").replace("99", "9e", 1), "--table-base"),
    (str([PRESENT, PRESENT[::-1]]), "several S-boxes"),
    (f"{row(PRESENT)}\n{row(PRESENT[::-1])}", "several S-boxes"),
    (f"x {row(range(16))}\nS0 {row(PRESENT)}\nS1 {row(PRESENT)}\nS2 {row(PRESENT)}", "give one table"),
    ("x 1 2 3 4\nS 3 2 0 1", "not the inputs"),
    ("1 3\n0 2\n2 0\n3 1", "first column"),
    ("{1: 0, 0: 1}", "keys"),
    ("0 1 2 3\n4 5 7 6", "inputs or the first entries"),
    ("3 2 1\n0\n7 6 5 4", "row 2 has 1 numbers"),
    (row(FIVE_BITS, "{:02x}", ""), "where an entry ends"),
    *((text, "where an entry ends") for text in [
        "0xC56B90AD3EF84712", "C56B90AD3EF84712\n0123456789ABCDEF", "C56B 90AD 3EF8 4712",
        grid(lambda _, values: row(values, "{:02x}", "")),
    ]),
    *((text, "may be the inputs") for text in [
        "\n".join(f"{i} {PRESENT[i]} {i + 8} {PRESENT[i + 8]}" for i in range(8)),
        " ".join(f"{i} {value}" for i, value in enumerate(PRESENT)),
        f"{row(range(1, 17), '{}')}\n{row(PRESENT, '{}')}",
        str([(value, i) for i, value in enumerate(PRESENT)]),
        "\n".join(f"{i} {value} {value ^ 1} {value ^ 2}" for i, value in enumerate(PRESENT)),
    ]),
    *((text, "bits of one entry") for text in [
        "\n".join(" ".join(f"{i:04b}{value:04b}") for i, value in enumerate(PRESENT)),
        "\n".join(" ".join(f"{value:04b}") for value in PRESENT),
        "\n".join(" ".join(f"{i:03b}{7 - i}") for i in range(8)),
    ]),
    ("0->1 1->-2", "neither values nor pairs"),
    (f"reversed({PRESENT})", "'reversed' may change the list"),
    (f"x {row(range(16))}\nS(x) {row(range(10, 26), '{}')}", "--table-base"),
    (f"x {row(range(16))}\nF {row(PRESENT)}", "'F' may be a label"),
]  # fmt: skip


def short(value):
    return str(value)[:40]


@pytest.mark.parametrize(("meaning", "text"), [(m, text) for m in TABLE_READINGS for text in TABLE_READINGS[m]])
def test_a_truth_table_is_read_as_it_is_meant(meaning, text):
    assert str(read(text)) == meaning


@pytest.mark.parametrize(("table", "n", "cause"), TABLE_REFUSALS, ids=short)
def test_what_is_no_truth_table_is_refused(table, n, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read(table, n)


@given(st.integers(0, 10).flatmap(lambda n: st.tuples(st.just(n), st.integers(0, 2**2**n - 1))))
@settings(deadline=None)
def test_every_form_of_a_table_gives_one_polynomial(table):
    n, number = table
    bits = f"{number:0{2**n}b}"[::-1]
    values = list(map(int, bits))
    forms = [np.array(values), bits, str(values), "\n".join(bits), f"0b{bits[::-1]}"]
    forms += [f"0x{number:0{2**n // 4}X}"] * (n >= 2)
    assert {*map(read, forms), *(read(form, n) for form in (number, hex(number), bits))} == {read(values)}


@pytest.mark.parametrize("n", [16, 17, 19])
@pytest.mark.parametrize("count", [0, 5, 3000])
def test_a_large_table_gives_its_polynomial_back(n, count):
    f = Polynomial(np.flatnonzero(row) for row in np.random.default_rng(n).integers(0, 2, (count, n)))
    f += Polynomial([(), range(n)])
    assert read(f.truth_table(n)) == f


def test_the_order_of_sympy():
    values = [0, 1, 0, 0, 1, 1, 1, 0]
    theirs = sympy.logic.boolalg.ANFform(sympy.symbols("x:3"), values)
    assert read(values, order="sympy") == Polynomial.from_sympy(theirs) != read(values)


@pytest.mark.skipif(not shutil.which("berkeley-abc"), reason="needs ABC")
def test_the_order_of_abc(tmp_path):
    (tmp_path / "f.eqn").write_text("INORDER = a b c;\nOUTORDER = f;\nf = a * b * !c + !a * c;\n")
    script = "read_eqn f.eqn; strash; &get; &write_truths -x f.truth"
    subprocess.run(["berkeley-abc", "-c", script], cwd=tmp_path, check=True, capture_output=True)
    expected = Polynomial.parse("a & b & ~c | ~a & c", names="a..c")
    assert read((tmp_path / "f.truth").read_text(), order="abc") == read("0x58", order="abc") == expected


@pytest.mark.parametrize(("text", "values"), LOOKUP_READINGS, ids=short)
def test_an_s_box_is_read_as_it_is_meant(text, values):
    assert parse_lookup_table(text) == values


@pytest.mark.parametrize(("text", "cause"), LOOKUP_REFUSALS, ids=short)
def test_a_doubtful_s_box_is_refused(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        parse_lookup_table(text)


@pytest.mark.parametrize(("base", "values"), [(2, [0, 1, 3, 2]), (10, [0, 1, 11, 10]), (16, [0, 1, 17, 16])])
def test_the_base_settles_it(base, values):
    assert parse_lookup_table("00 01 11 10", base) == values
