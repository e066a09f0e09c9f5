thalweg_add_module(io PUBLIC thalweg_flow thalweg_deflation nlohmann_json::nlohmann_json PRIVATE tomlplusplus::tomlplusplus)
