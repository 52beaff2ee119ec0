"""`make bench`: the figures of docs/performance.md. `make bench ONLY="pages audit"` runs some of them."""

import os
import platform
import sys

from tests.benchmarks import audit, chain, cost, dealer, desk, kit, luck, million, pages, phone, transparency, verdict

PARTS = {
    "verdict": verdict.speed,
    "pages": pages.speed,
    "worker-memory": pages.memory,
    "phone": phone.waits,
    "kit": kit.speed,
    "chain-page": chain.page,
    "chain-verdict": chain.verdicts,
    "chain-dealer": chain.dealer,
    "cost": cost.cost,
    "desk": desk.cost,
    "luck": luck.speed,
    "dealer": dealer.speed,
    "dealer-million": dealer.size,
    "audit": audit.speed,
    "audit-memory": audit.memory,
    "audit-postgresql": audit.on_postgresql,
    "audit-million": million.speed,
    "transparency": transparency.speed,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {', '.join(unknown)}. Choose from: {' '.join(PARTS)}")
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in sys.argv[1:] or PARTS:
    for figure in PARTS[name]():
        print(figure, flush=True)
