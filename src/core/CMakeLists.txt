thalweg_add_module(core PUBLIC fmt::fmt OpenMP::OpenMP_CXX FastFloat::fast_float PRIVATE METIS::METIS)
