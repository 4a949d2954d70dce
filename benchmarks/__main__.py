import argparse
import os
import platform
import tempfile

scratch = tempfile.TemporaryDirectory()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed app has its bytecode.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = scratch.name

from benchmarks import (  # noqa: E402
    classes_and_kernels,
    density,
    engine,
    features,
    frames,
    gradient,
    network_frames,
    processes,
    reading,
    session,
    views,
    waiting,
    work_files,
)

GROUPS = {
    "training": engine.training,
    "gradient": gradient.training,
    "frames": frames.frames,
    "network-frames": network_frames.network_frames,
    "views": views.views,
    "density": density.density,
    "classes": classes_and_kernels.classes,
    "processes": processes.processes,
    "reading": reading.reading,
    "verdict": engine.verdict,
    "orders": engine.orders,
    "waits": waiting.waits,
    "rule-stalls": waiting.stalls,
}
EXTRAS = {
    "features": features.features,
    "kernel-runs": classes_and_kernels.kernel_runs,
    "stalls": session.stalls,
    "work-files": work_files.work_files,
    "endurance": session.endurance,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS | EXTRAS))
    chosen = parser.parse_args().groups or list(GROUPS)
    if unknown := set(chosen) - set(GROUPS | EXTRAS):
        parser.error(f"no such group: {', '.join(unknown)}")
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores,",
        os.environ["QT_QPA_PLATFORM"],
        "\n",
    )
    if set(chosen) & set(GROUPS):
        print("| Work | Ours | Yardstick | Its time | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    for name in chosen:
        for row in (GROUPS | EXTRAS)[name]():
            print(row, flush=True)


main()
