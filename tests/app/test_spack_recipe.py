import re


def test_the_recipe_sets_the_options_that_cmake_has(repository):
    recipe = (repository / "spack/spack_repo/thalweg/packages/thalweg/package.py").read_text()
    files = [repository / "CMakeLists.txt", *repository.glob("cmake/*.cmake"), *repository.glob("src/*/CMakeLists.txt")]
    options = {name for file in files for name in re.findall(r"option\((THALWEG_\w+)", file.read_text())}
    for_developers = {"THALWEG_FORBID_SPILLS"}
    assert set(re.findall(r'"(THALWEG_\w+)"', recipe)) == options - for_developers

    variants = set(re.findall(r'^ *variant\("(\w+)"', recipe, re.MULTILINE)) | {"cuda", "rocm"}
    assert set(re.findall(r'define_from_variant\("\w+", "(\w+)"', recipe)) <= variants
