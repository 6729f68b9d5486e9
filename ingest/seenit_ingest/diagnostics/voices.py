"""Which tool spoke, where several share a wording. The nearest sign decides, and the last entry is the default."""

from collections.abc import Sequence

from seenit_ingest.diagnostics.rule import compiled

CIRCLES = (0, 3, 12, 60, 400)  # Lines on each side.

CLANG = (
    r"\[-Werror,|(?:error|warning)s? generated\.|^(?:\S*/)?clang[\w.+-]*[: ]|identification is \w*Clang"
    r"|note: (?:in instantiation|candidate [cft]|expanded from)|error: (?:use of undeclared|call to |no (?:member|type"
    r"|template|viable|matching constructor|matching member))|is not assignable|unknown target CPU"
    r"|invalid operands to binary expression"
)
GCC = (
    r"\[-Werror=|\[-fpermissive|: (?:In [cdfilms]\w+|At top|At global) |compilation terminated|required from|^cc1"
    r"|^(?:\S*[/-])?g(?:cc|\+\+)[\d.-]*[: ]|identification is GNU"
)

VOICES: dict[str, tuple[tuple[str, str], ...]] = {
    "cc": (
        ("opencl", r"\.cl:\d"),
        ("clang", CLANG),
        ("gcc", GCC),
    ),
    "linker": (("lld", r"\blld(?:-\w+)?: "), ("loader", r"undefined symbol: _|Symbol not found"), ("ld", "")),
    "assembler": (("clang", r"mnemonic"), ("as", "")),
    "edg": (
        ("nvcc", r"\.cuh?\(|nvcc|detected in the compilation"),
        ("as", r'\.s", line'),
        ("pgi", r'", line \d'),
        ("intel", r"ifort|ifx|icp?c|error #"),
    ),
    "cuda-tool": (("ptxas", r"ptxas"), ("nvcc", "")),
    "gpu": (("rocm", r"\bhip[A-Z]|HIP|HSA|ROCm|GPU node"), ("cuda", "")),
    "mpi": (("mpich", r"error stack|BAD TERMINATION|called MPI_Abort|MPICH"), ("openmpi", "")),
    "script": (("node", r"\.js:\d"), ("ruby", r"\.rb:\d"), ("python", r"Traceback|\.py\b")),
    "managed": (("java", r"\bjavax?\.|\.java:"), ("dotnet", r"System\.")),
    "coded": (("msbuild", r"MSB\d"), ("tsc", r"TS\d"), ("dotnet", "")),
}


def speaker(tool: str | None, lines: Sequence[str], first: int, last: int) -> str | None:
    if tool not in VOICES:
        return tool
    for radius in CIRCLES:
        around = "\n".join(lines[max(first - radius, 0) : last + radius + 1])
        for name, sign in VOICES[tool]:
            if compiled(sign).search(around):
                return name
    return VOICES[tool][-1][0]
