#!/usr/bin/env bash
# Scaling on up to 16 GPUs, one rank on each. Add your account and partition, and submit it from the repository's root.
#SBATCH --job-name=thalweg-scaling
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --time=01:00:00
set -euo pipefail

sweep=(--launcher srun --device auto --ranks 1 2 4 8 16 --threads "$SLURM_CPUS_PER_TASK" --placement compact spread)
bench/scaling.py strong --nodes 2e7 "${sweep[@]}" >strong.csv
bench/scaling.py weak --nodes 5e6 "${sweep[@]}" >weak.csv
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" build/bin/thalweg bench halo --nodes 2e7 >halo.txt
