thalweg_add_module(device PUBLIC thalweg_core)
