import statistics
import time
from pathlib import Path

PEERS = Path(__file__).parents[2] / ".peers"


def timed(act):
    """Milliseconds."""
    start = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - start)


def median(act, times=60):
    act()
    return statistics.median(timed(act) for _ in range(times))


def p95(samples):
    return statistics.quantiles(samples, n=20)[-1]


def report(what, figure, unit="ms", *, under=None, least=None):
    target = ""
    if under or least:
        met = figure < under if under else figure >= least
        bound = f"under {under}" if under else f"at least {least}"
        target = f"  {'met' if met else 'MISSED'} ({bound})"
    print(f"  {what:<62}{figure:>9.{3 if figure < 1 else 1}f} {unit}{target}", flush=True)
