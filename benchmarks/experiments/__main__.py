"""Run the experiments, and print their tables as Markdown.

python -m benchmarks.experiments [NAME...]
"""

import sys

from benchmarks.experiments import judging, labelled, qualia, seeded

EXPERIMENTS = {
    "paper": qualia.paper_table,
    "qualia": qualia.targets,
    "ablation": qualia.ablation,
    "hypernymy": seeded.hypernymy,
    "roles": seeded.roles,
    "wet-lab": labelled.wet_lab,
    "semeval": labelled.semeval,
    "judging": judging.simulation,
}

if unknown := set(sys.argv[1:]) - set(EXPERIMENTS):
    sys.exit(f"There is no experiment {min(unknown)}. Choose from {', '.join(EXPERIMENTS)}.")
for name in sys.argv[1:] or EXPERIMENTS:
    print(f"\n## {name}\n\n{EXPERIMENTS[name].__doc__}\n", flush=True)
    EXPERIMENTS[name]()
