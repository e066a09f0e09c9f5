thalweg_add_module(deflation PUBLIC thalweg_comm PRIVATE Eigen3::Eigen)
