target_sources(semielim PRIVATE complex.cpp real.cpp)
