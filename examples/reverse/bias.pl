% Reversing a list, stated as for Popper.
enable_recursion.
max_body(4).

head_pred(f,2).
type(f,(list,list)).
direction(f,(in,out)).

body_pred(empty,1).
type(empty,(list,)).
direction(empty,(out,)).

body_pred(rest,2).
type(rest,(list,list)).
direction(rest,(in,out)).

body_pred(first,2).
type(first,(list,item)).
direction(first,(in,out)).

body_pred(add_last,3).
type(add_last,(list,item,list)).
direction(add_last,(in,in,out)).
