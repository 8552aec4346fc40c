% Synthetic molecules, written by generate.py.
bond(A, B) :- linked(A, B, _).
bond(A, B) :- linked(B, A, _).

double_bond(A, B) :- linked(A, B, 2).
double_bond(A, B) :- linked(B, A, 2).

heteroatom(A) :- element(A, n).
heteroatom(A) :- element(A, o).

element(m1_1, c).
element(m1_2, c).
element(m1_3, c).
element(m1_4, c).
element(m1_5, c).
element(m1_6, n).
element(m1_7, c).
element(m1_8, c).
element(m1_9, o).
element(m2_1, c).
element(m2_2, c).
element(m2_3, c).
element(m2_4, n).
element(m2_5, c).
element(m2_6, c).
element(m2_7, n).
element(m3_1, c).
element(m3_2, c).
element(m3_3, c).
element(m3_4, c).
element(m3_5, o).
element(m3_6, c).
element(m3_7, c).
element(m4_1, c).
element(m4_2, n).
element(m4_3, c).
element(m4_4, c).
element(m4_5, c).
element(m4_6, c).
element(m5_1, c).
element(m5_2, c).
element(m5_3, c).
element(m5_4, o).
element(m5_5, c).
element(m5_6, c).
element(m5_7, c).
hydrogens(m1_1, 1).
hydrogens(m1_2, 2).
hydrogens(m1_3, 2).
hydrogens(m1_4, 3).
hydrogens(m1_5, 1).
hydrogens(m1_6, 2).
hydrogens(m1_7, 2).
hydrogens(m1_8, 3).
hydrogens(m1_9, 1).
hydrogens(m2_1, 3).
hydrogens(m2_2, 0).
hydrogens(m2_3, 3).
hydrogens(m2_4, 2).
hydrogens(m2_5, 2).
hydrogens(m2_6, 2).
hydrogens(m2_7, 2).
hydrogens(m3_1, 2).
hydrogens(m3_2, 0).
hydrogens(m3_3, 3).
hydrogens(m3_4, 2).
hydrogens(m3_5, 1).
hydrogens(m3_6, 3).
hydrogens(m3_7, 3).
hydrogens(m4_1, 2).
hydrogens(m4_2, 1).
hydrogens(m4_3, 2).
hydrogens(m4_4, 3).
hydrogens(m4_5, 2).
hydrogens(m4_6, 3).
hydrogens(m5_1, 2).
hydrogens(m5_2, 0).
hydrogens(m5_3, 1).
hydrogens(m5_4, 0).
hydrogens(m5_5, 3).
hydrogens(m5_6, 3).
hydrogens(m5_7, 3).
linked(m1_1, m1_2, 1).
linked(m1_1, m1_4, 1).
linked(m1_1, m1_5, 1).
linked(m1_2, m1_3, 1).
linked(m1_3, m1_7, 1).
linked(m1_5, m1_6, 1).
linked(m1_5, m1_8, 1).
linked(m1_7, m1_9, 1).
linked(m2_1, m2_2, 1).
linked(m2_2, m2_3, 1).
linked(m2_2, m2_4, 1).
linked(m2_2, m2_5, 1).
linked(m2_5, m2_6, 1).
linked(m2_6, m2_7, 1).
linked(m3_1, m3_2, 1).
linked(m3_1, m3_7, 1).
linked(m3_2, m3_3, 1).
linked(m3_2, m3_4, 1).
linked(m3_2, m3_5, 1).
linked(m3_4, m3_6, 1).
linked(m4_1, m4_2, 1).
linked(m4_1, m4_4, 1).
linked(m4_2, m4_3, 1).
linked(m4_3, m4_5, 1).
linked(m4_5, m4_6, 1).
linked(m5_1, m5_2, 1).
linked(m5_1, m5_5, 1).
linked(m5_2, m5_3, 1).
linked(m5_2, m5_6, 1).
linked(m5_2, m5_7, 1).
linked(m5_3, m5_4, 2).
