import os

import pytest

BANNER = "%%MatrixMarket matrix coordinate real general\n"
# 2 -1 0; -1 2 -1; 0 -1 2, with b = (0, 0, 4), has x = (1, 2, 3).
GENERAL = BANNER + "3 3 7\n1 1 2\n1 2 -1\n2 1 -1\n2 2 2\n2 3 -1\n3 2 -1\n3 3 2\n"
LOWER = "%%MatrixMarket matrix coordinate integer symmetric\n3 3 5\n1 1 2\n2 1 -1\n2 2 2\n3 2 -1\n3 3 2\n"
COLUMN = "%%MatrixMarket matrix array real general\n3 1\n0\n0\n4\n"


def solution(thalweg, matrix, rhs, **options):
    (thalweg.folder / "a.mtx").write_bytes(matrix.encode())
    (thalweg.folder / "b.mtx").write_bytes(rhs.encode())
    thalweg("solve", "a.mtx", "--rhs", "b.mtx", "--solution", "x.mtx", "--rtol", "1e-12", **options)
    return [float(line) for line in (thalweg.folder / "x.mtx").read_text().splitlines()[2:]]


def scattered_grid(side):
    """A grounded square whose points are numbered by a multiplicative shuffle."""
    size = side * side
    number = [point * 2731 % size + 1 for point in range(size)]
    entries = [(number[point], number[point], 4) for point in range(size)]
    for point in range(size):
        for other in ([point + 1] if (point + 1) % side else []) + ([point + side] if point + side < size else []):
            entries += [(number[point], number[other], -1), (number[other], number[point], -1)]
    return size, entries


def market(size, entries):
    return BANNER + f"{size} {size} {len(entries)}\n" + "".join(f"{i} {j} {v}\n" for i, j, v in entries)


@pytest.mark.parametrize(
    "matrix, rhs",
    [
        (GENERAL, COLUMN),
        (LOWER, BANNER + "3 1 1\n3 1 4.0\n"),
        (LOWER.replace("2 1 -1", "1 2 -1").replace("3 2 -1", "2 3 -1"), COLUMN.replace("3 1", "1 3")),
        ("\ufeff" + GENERAL.upper().replace("\n", "  \r\n\r\n% é\r\n"), COLUMN.replace("\n", "\r\n").rstrip()),
        (GENERAL.replace(" -1\n", " -0.1D+01\n").replace(" 2\n", "\t+2.0e+000\n"), COLUMN.replace("4", "0.4d1")),
        (GENERAL.replace("3 3 7", "3 3 8").replace("2 2 2", "2 2 1.5\n2 2 0.5"), COLUMN),
        ("%%MatrixMarket matrix array real symmetric\n3 3\n2\n-1\n0\n2\n-1\n2\n", COLUMN),
    ],
)
def test_reads_matrix_market_as_people_write_it(thalweg, matrix, rhs):
    assert solution(thalweg, matrix, rhs) == pytest.approx([1, 2, 3], abs=1e-10)


@pytest.mark.parametrize(
    "matrix, message",
    [
        (GENERAL.removeprefix(BANNER), "a.mtx:1: the file has no banner"),
        (GENERAL.replace("\n", "\r"), "a.mtx:1: the lines end in a carriage return alone"),
        (GENERAL.replace("real", "complex"), "a.mtx:1: the banner says 'complex'"),
        (GENERAL.replace("3 3 7", "3 4 7"), "a.mtx:2: the matrix is 3 by 4"),
        (GENERAL.replace("3 3 7", "3 3 6"), "calls for 6 entries, but the file holds 7"),
        (GENERAL.replace("3 3 7", "3 3 99999999999"), "a.mtx:2:"),
        (GENERAL.replace("3 3 7", "2000000000 2000000000 7"), "more than the file could describe"),
        (GENERAL.replace("1 2 -1", "0 2 -1"), "a.mtx:4: entry (0, 2) is outside"),
        (GENERAL.replace("1 2 -1", "1 2"), "a.mtx:4: the line ends"),
        (GENERAL.replace("1 2 -1", "1 2 nan"), "a.mtx:4: the value is not finite"),
        (GENERAL.replace("general", "symmetric"), "should say 'general'"),
        (GENERAL.replace("1 2 -1", "1 2 -1.5"), "a.mtx: the matrix is not symmetric: entry (1, 2) is -1.5"),
        (LOWER.replace("2 1 -1", "2 1 -3"), "a.mtx: the matrix is indefinite"),
    ],
)
def test_refuses_a_bad_matrix_with_its_cause(thalweg, matrix, message):
    (thalweg.folder / "a.mtx").write_text(matrix)
    assert message in thalweg.error("solve", "a.mtx")


def test_ranks_share_a_scattered_system_and_keep_its_numbering(thalweg):
    size, entries = scattered_grid(70)
    b = [0] * size
    for i, j, value in entries:
        b[i - 1] += value * j
    rhs = f"%%MatrixMarket matrix array integer general\n{size} 1\n" + "\n".join(map(str, b))
    assert solution(thalweg, market(size, entries), rhs, ranks=3) == pytest.approx(range(1, size + 1), abs=1e-4)

    (thalweg.folder / "a.mtx").write_text(market(size, [*entries, (7, 4000, 0.5)]))
    assert "entry (7, 4000) is 0.5" in thalweg.error("solve", "a.mtx", ranks=3)


def test_no_convergence_is_exit_3_and_writes_no_solution(thalweg):
    (thalweg.folder / "a.mtx").write_text(market(*scattered_grid(20)))
    result = thalweg.json("solve", "a.mtx", "--set", "max_iterations=2", "--solution", "x.mtx", expect=3)
    assert (result["rows"], result["iterations"], result["converged"]) == (400, 2, False)
    assert not (thalweg.folder / "x.mtx").exists()
    assert "a.mtx: no convergence" in thalweg.error("solve", "a.mtx", "--set", "max_iterations=2", ranks=2, expect=3)


def test_a_solution_never_overwrites_an_input(thalweg):
    (thalweg.folder / "a.mtx").write_text(GENERAL)
    assert "overwrite" in thalweg.error("solve", "a.mtx", "--solution", "./a.mtx")
    assert (thalweg.folder / "a.mtx").read_text() == GENERAL


def test_a_place_that_cannot_be_written_is_refused_before_anything_is_read(thalweg):
    for command in (["solve", "absent.mtx", "--solution"], ["convert", "absent.msh", "--force"]):
        assert "there is no folder" in thalweg.error(*command, "missing/x", ranks=2)
        assert "is a folder" in thalweg.error(*command, ".")


def test_a_solution_goes_into_a_pipe_without_replacing_it(thalweg):
    (thalweg.folder / "a.mtx").write_text(GENERAL)
    os.mkfifo(thalweg.folder / "pipe")
    with open(os.open(thalweg.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        thalweg("solve", "a.mtx", "--solution", "pipe")
        assert pipe.read().splitlines()[1] == "3 1"


def test_solves_other_peoples_matrices(thalweg, test_data):
    refused = {"tumor": "indefinite", "nos7": "banner", "sherman1": "banner", "lis": ":5:"}
    index = (test_data / "matrices/INDEX.tsv").read_text().splitlines()[1:]
    assert index
    for name, rows, *_ in (line.split("\t") for line in index):
        matrix = test_data / "matrices" / name
        rhs = matrix.with_name(matrix.stem + "_b.mtx")
        if cause := next((cause for start, cause in refused.items() if name.startswith(start)), None):
            assert cause in thalweg.error("solve", matrix)
        else:
            result = thalweg.json("solve", matrix, *(["--rhs", rhs] if rhs.exists() else []))
            assert result["rows"] == int(rows)
            assert result["residual"] <= 1e-8, name
