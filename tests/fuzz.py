"""Fuzzes one parser with atheris: `python tests/fuzz.py cards -max_total_time=600`."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pulje"], exclude=["pulje.reference", "pulje._tablegen"]):
    import fuzz_sites
    import fuzz_targets

    SEEDS = fuzz_targets.SEEDS | fuzz_sites.SEEDS
    for target, seeds in SEEDS.items():  # pulje loads its parts on first use, which must be in here
        for seed in seeds:
            target(seed)

targets = {target.__name__: target for target in SEEDS}
if len(sys.argv) < 2 or sys.argv[1] not in targets:
    sys.exit(f"usage: fuzz.py {'|'.join(targets)} [libFuzzer options]")
target = targets[sys.argv[1]]
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(SEEDS[target]):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], corpus], target)
    atheris.Fuzz()
