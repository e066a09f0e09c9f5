// A unit cube of tetrahedra and pyramids, between a layer of hexahedra and one of prisms. Its volume is 1.75.
DefineConstant[n = 2];
Point(1) = {0, 0, 0};
Extrude {1, 0, 0} { Point{1}; Layers{n}; }
floor[] = Extrude {0, 1, 0} { Line{1}; Layers{n}; Recombine; };
hexahedra[] = Extrude {0, 0, -0.5} { Surface{floor[1]}; Layers{1}; Recombine; };
tetrahedra[] = Extrude {0, 0, 1} { Surface{floor[1]}; };
prisms[] = Extrude {0, 0, 0.25} { Surface{tetrahedra[0]}; Layers{1}; Recombine; };
Point(100) = {5, 5, 5};
Mesh.MeshSizeMax = 2 / n;
Physical Surface("inlet") = {hexahedra[0]};
Physical Surface("outlet") = {prisms[0]};
Physical Surface("walls") = {hexahedra[{2:5}], tetrahedra[{2:5}], prisms[{2:5}]};
Physical Volume("fluid") = {hexahedra[1], tetrahedra[1], prisms[1]};
