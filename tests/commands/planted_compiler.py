#!/usr/bin/env python3
"""A compiler with a fault, which its first argument names. The rest are gcc's, and the fault needs -O2 or -O3.

select  inverts a compare that feeds a blend, and does not swap the blend's arms
lie     swaps every blend's arms, even where it cannot see the compare
crash   gives an internal error for an average, and does not say in which function
hang    never finishes an average
trap    makes a program that crashes at an average
refuse  gives an ordinary error for an average
"""

import re
import subprocess
import sys
import tempfile
import time

FAULT, *ARGUMENTS = sys.argv[1:]
AVERAGE = r"_mm_avg_epu\d+\("


def miscompile(function):
    compares = re.findall(r"^ +__m128\w? (v\d+) = _mm_cmp", function, re.MULTILINE)
    mask = r"\w+" if FAULT == "lie" else "|".join(compares) or "none"
    return re.sub(rf"(_mm_blendv_\w+)\(([^,]+), ([^,]+), ((?:\(\w+\))?(?:{mask}))\)", r"\1(\3, \2, \4)", function)


def rewrite(source):
    if FAULT in ("select", "lie"):
        return "".join(map(miscompile, re.split(r"(?=void test)", source)))
    if FAULT == "trap":
        return re.sub(rf"^(.*{AVERAGE})", r"*(volatile int *)0 = 0; \1", source, flags=re.MULTILINE)
    if re.search(AVERAGE, source):
        if FAULT == "hang":
            time.sleep(600)
        sys.exit("case.c: error: no averages" if FAULT == "refuse" else "cc1: internal compiler error: in average")
    return source


with tempfile.NamedTemporaryFile("w", suffix=".c") as copy:
    for index, argument in enumerate(ARGUMENTS):
        if argument.endswith(".c") and {"-O2", "-O3"} & set(ARGUMENTS):
            with open(argument) as file:
                print(rewrite(file.read()), file=copy, flush=True)
            ARGUMENTS[index] = copy.name
    sys.exit(subprocess.run(["gcc", *ARGUMENTS]).returncode)
