% An arc of the compass, clockwise from one point to another. A range cannot cross
% north, and two points have two arcs between them, so S may have two members.

most_specific(Point, Point-Point) :- next(Point, _).

% The whole circle is ?, so an arc stops while it still leaves out one point.
parent(From-To, Before-To) :- next(Before, From), \+ next(To, Before).
parent(From-To, From-After) :- next(To, After), \+ next(After, From).

next(Point, Next) :- nextto(Point, Next, ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW', 'N']).
