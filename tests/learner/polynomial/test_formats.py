"""What `normalize` writes, compiled and run by the tool that it is for."""

import ctypes
import json
import re
import shutil
import subprocess

import numpy as np
import pytest

from learner import Polynomial, format_system, parse_system
from learner.cli.app import app
from learner.cli.status import status_of
from learner.points import from_row

# Keywords, macros, our own identifiers, names that would collide once mended, and odd characters.
AWKWARD = [
    *("int", "int_", "wire", "module", "and", "c", "class", "linux", "tri0", "logic", "True", "return", "xor"),
    *("reg", "signed", "input", "assign", "t0", "k{1}"),
    *(
        "x",
        "y",
        "y_",
        "f",
        "k0",
        "k_0",
        "k[0]",
        "k(0)",
        "k₀",
        "s[1, -2]",
        "s_1_m2",
        "α",
        "u03b1",
        "चाबी",
        "__LINE__",
        "_",
    ),
]
N = len(AWKWARD)
RANDOM = np.random.default_rng(0)
POINTS = RANDOM.integers(0, 2, (64, N), np.uint8)
SYSTEM = [
    Polynomial((i,) for i in range(N)),
    Polynomial(),
    Polynomial([()]),
    Polynomial([(0, 1)]),
    Polynomial([(), *RANDOM.integers(0, N, (300, 3))]),
]
CASES = {
    "numbered": (SYSTEM, None),
    "named": (SYSTEM, AWKWARD),
    "constant": ([Polynomial([()])], None),
    "long": ([Polynomial(RANDOM.integers(0, N, (3000, 5)))], None),
}


def values(system):
    return np.array([f.evaluate(POINTS) for f in system]).T.tolist()


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("case", CASES)
def test_c_compiles_without_a_warning_and_computes_the_system(case, tmp_path):
    system, names = CASES[case]
    (tmp_path / "f.c").write_text(format_system(system, names, format="c") + "\n", encoding="utf-8")
    flags = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, "-o", "f.so", "f.c"], cwd=tmp_path, check=True)
    f, outputs = ctypes.CDLL(str(tmp_path / "f.so")).f, np.full((len(POINTS), len(system)), 7, np.uint8)
    for point, output in zip(POINTS, outputs, strict=True):
        f(point.ctypes, output.ctypes)
    assert outputs.tolist() == values(system)


@pytest.mark.skipif(not shutil.which("iverilog"), reason="needs Icarus Verilog")
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("standard", ["-g2001", "-g2012"])
def test_verilog_simulates_the_system(case, standard, tmp_path):
    system, names = CASES[case]
    ports = ", ".join(f"x[{i}]" for i in range(N)) if names else "x"
    steps = "".join(f'x = {N}\'d{from_row(point)}; #1 $display("%b", y);\n' for point in POINTS)
    bench = f"reg [{N - 1}:0] x; wire [{len(system) - 1}:0] y; f box({ports}, y); initial begin {steps} end"
    module = format_system(system, names, format="verilog", n=N)
    (tmp_path / "f.v").write_text(f"{module}\nmodule bench; {bench} endmodule\n", encoding="utf-8")
    built = subprocess.run(["iverilog", standard, "-Wall", "f.v"], cwd=tmp_path, capture_output=True, text=True)
    assert (built.returncode, built.stderr) == (0, "")
    printed = subprocess.run(["vvp", "a.out"], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert [list(map(int, line[::-1])) for line in printed.split()] == values(system)


@pytest.mark.skipif(not shutil.which("berkeley-abc"), reason="needs ABC")
@pytest.mark.parametrize("case", [*CASES, "one input"])
def test_abc_reads_the_verilog_as_the_system(case, tmp_path):
    system, names = CASES.get(case, ([Polynomial([(0,), ()])], None))
    n = N if case in CASES else 1
    (tmp_path / "f.v").write_text(format_system(system, names, format="verilog", n=n) + "\n", encoding="utf-8")
    script = "read_verilog f.v; strash; write_aiger f.aig; read f.aig; write_eqn f.eqn"  # which numbers the ports
    subprocess.run(["berkeley-abc", "-c", script], cwd=tmp_path, check=True, capture_output=True)
    statements = re.findall(r"(\w+) = ([^;]*);", (tmp_path / "f.eqn").read_text())
    (_, inputs), (_, outputs), *gates = statements
    wires = dict(zip(inputs.split(), POINTS.T[:n], strict=True)) | {"0": 0 * POINTS[:, 0], "1": POINTS[:, 0] | 1}
    for wire, gate in gates:
        literals = re.findall(r"(!?)(\w+)", gate)
        join = np.bitwise_or if "+" in gate else np.bitwise_and
        wires[wire] = join.reduce([wires[name] ^ len(negation) for negation, name in literals])
    assert np.array([wires[name] for name in outputs.split()]).T.tolist() == values(system)


@pytest.mark.parametrize("form", ["text", "anf", "c", "verilog", "masks"])
def test_every_name_can_be_found_in_every_format(form):
    text = format_system(SYSTEM[:1], AWKWARD, format=form)
    assert [name for name in AWKWARD if not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)] == []


def test_text_with_awkward_names_reads_back():
    system = [*SYSTEM, *(Polynomial([(i,)]) for i in range(N))]
    assert list(parse_system(format_system(system, AWKWARD), AWKWARD)) == system


def test_anf_keeps_to_the_grammar_of_bosphorus_and_reads_back():
    text = format_system(SYSTEM, AWKWARD, format="anf")
    term = r"(x\(\d+\)(\*x\(\d+\))*|1)"
    assert all(re.fullmatch(rf"c .*|0|{term}( \+ {term})*", line) for line in text.splitlines())
    assert list(parse_system(text)) == SYSTEM


def test_masks_give_the_values():
    system = [*SYSTEM[:3], Polynomial([(0,), (2,), (N - 1,), ()])]
    masks = [line.split() for line in format_system(system, format="masks").splitlines()]
    found = [[((from_row(x) & int(mask, 16)).bit_count() + int(one)) % 2 for mask, one in masks] for x in POINTS]
    assert found == values(system)


@pytest.fixture
def normalize(capsys, tmp_path):
    def run(text, options):
        (tmp_path / "f.txt").write_text(text, encoding="utf-8")
        status = status_of(app, "sparsepoly", ["normalize", str(tmp_path / "f.txt"), *options.split()])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("text", "options", "printed", "note"),
    [
        ("k5*k1 + v0", "--names k0..k7,v0", "k1*k5 + v0\n", ""),
        ("x0*x2", "--names a,b,c", "a*c\n", ""),
        ("(1)*(k7)\n(k2)*(1+k3)", "--sum", "x2*x3 + x2 + x7\n", ""),
        ("x0 + x2 + 1\nx4", "--system --format masks", "0x5 1\n0x10 0\n", ""),
        ("c + a", "--names a..c --format masks", "0x5 0\n# bit 0 is a\n# bit 2 is c\n", ""),
        ("b + 1", "--names a,b --format anf", "c x(1) is b\nx(1) + 1\n", ""),
        ("1001", "--truth-table", "x0 + x1 + 1\n", "read as 4 bits, entry 0 first"),
        ("00001000", "--table-order abc", "x0*x1*x2 + x0*x1\n", "the last entry first"),
        ("0110\n1000\n", "--table-order abc --system", "x0 + x1\nx0*x1\n", "read as 4 bits"),
        ("0x2", "--table-order sympy --names a,b", "a*b + b\n", "x0 is the highest bit"),
        ("0 1 3 2", "--table", "x0 + x1\nx1\n", "read as 4 entries: 0x0, 0x1, 0x3, 0x2"),
        ("00 01 11 10", "--table --table-base 2", "x0 + x1\nx1\n", "read as 4 entries"),
    ],
)
def test_the_command(normalize, text, options, printed, note):
    status, out, err = normalize(text, options)
    assert (status, out) == (0, printed)
    assert note in err if note else not err


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("x0\nx0*x1", "--system --format masks", "output 1 has degree 2"),
        ("x0", "--system --sum", "neither --sum nor --table"),
        ("x0", "--table-base 2", "only to --table"),
        ("a + x1", "--names a,b", "only one of 'a' and 'x1'"),
        ("x0", "--names x1..x4", "'x0' is not among the names"),
        ("x2", "--names a,b", "'x2' is not among the names"),
        ("0110", "--truth-table --names a..c", "lists 3 names, but there are 2 variables"),
        ("0110\n1000", "--truth-table", "--system"),
        ("0110\n\n10", "--truth-table --system", "line 3: this table has 2 entries"),
        ("0\n1\n1\n0", "--truth-table --system", "leave out --system"),
        ("0 1 3 2", "--truth-table", "--table"),
        ("1 1 1 0\n1 0 0 1\n0 1 0 1\n0 0 0 0", "--truth-table --system", "columns count"),
        ("0 0 1 0\n0 1 0 1\n1 1 0 1\n1 0 0 0", "--truth-table --system", "columns count"),
        ("0 0\n1 1", "--truth-table --system", "columns count"),
        ("\n".join(" ".join(f"{i:03b}{i % 2}") for i in range(8)), "--truth-table --system", "columns count"),
    ],
)
def test_the_command_refuses(normalize, text, options, cause):
    status, out, err = normalize(text, options)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.fixture
def learn(capsys, tmp_path, monkeypatch):
    def run(text, options):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "f.txt").write_text(text, encoding="utf-8")
        return status_of(app, "sparsepoly", ["learn", "--seed", "0", *options.split()]), *capsys.readouterr()

    return run


def test_learn_keeps_names_and_its_outputs_read_back(learn):
    options = "--poly f.txt --system --names k0..k3,v0..v3"
    status, out, _ = learn("k1*v1 + k2\nv3", options)
    assert (status, out.splitlines()[:2]) == (0, ["k1*v1 + k2  # output 0", "v3  # output 1"])
    report = json.loads(learn(out, f"{options} --json")[1])
    assert (report["polynomials"], report["output_monomials"]) == (["k1*v1 + k2", "v3"], [[[1, 5], [2]], [[7]]])


def test_learn_writes_an_s_box_for_bosphorus_and_says_which_outputs(learn):
    status, out, _ = learn("0 1 3 6 7 4 5 2", "--table f.txt --output 2 --output 1 --format anf")
    assert (status, set(map(str, parse_system(out)))) == (0, {"x0*x1 + x2", "x0*x2 + x1 + x2"})
    assert "\nc in order, these are the box's outputs " in out


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_what_learn_adds_to_c_is_comments(learn):
    status, out, _ = learn("(1)*(k7)\n(k2)*(1+k3)", "--poly f.txt --sum -n 8 --format c")
    assert status == 0
    assert "y[0] = (x[2] & x[3]) ^ x[2] ^ x[7];" in out
    subprocess.run(["cc", "-Wall", "-Werror", "-fsyntax-only", "-xc", "-"], input=out.encode(), check=True)


def test_a_result_that_has_no_mask_is_not_lost(learn):
    status, out, err = learn("x0*x1", "--poly f.txt -n 2 --format masks")
    assert (status, out.splitlines()[0]) == (2, "x0*x1")
    assert "has degree 2; the result was printed as text" in err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--poly f.txt -n 3 --names a,b", "lists 2 names, but there are 3 variables"),
        ("--table f.txt --names a,b,c", "the table has 2 variables, but --names lists 3"),
        ("--table f.txt --system", "only to --poly"),
        ("--table f.txt --json --format c", "not both"),
    ],
)
def test_learn_refuses_before_it_asks(learn, options, cause):
    status, out, err = learn("0 1 3 2", options)
    assert (status, out) == (2, "")
    assert cause in err
