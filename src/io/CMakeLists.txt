find_package(PNG REQUIRED)
thalweg_add_module(io PUBLIC thalweg_flow thalweg_hdf5 nlohmann_json::nlohmann_json PRIVATE tomlplusplus::tomlplusplus PNG::PNG)
