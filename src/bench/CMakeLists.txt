thalweg_add_module(bench PUBLIC thalweg_io PRIVATE Eigen3::Eigen)
