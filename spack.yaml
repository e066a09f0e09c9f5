# Builds this checkout: spack -e . install
# For GPUs, change the spec to one of
#   thalweg@main +cuda cuda_arch=90 ^openmpi fabrics=ucx
#   thalweg@main +rocm amdgpu_target=gfx90a ^mpich
spack:
  repos:
    thalweg: spack/spack_repo/thalweg
  specs:
    - thalweg@main
  develop:
    thalweg:
      spec: thalweg@main
      path: .
  concretizer:
    unify: true
  view: true
