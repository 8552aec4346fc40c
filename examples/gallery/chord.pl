% A chord such as 'A C E' has intervals, in semitones above its first note.
% A constraint names some that it must have.

most_specific(Text, Constraint) :-
    split_string(Text, " ", "", Names),
    maplist(pitch, Names, [Root|Others]),
    findall(Step, ( member(Pitch, Others), Step is (Pitch - Root) mod 12 ), Steps),
    sort(Steps, Set),
    ( Set == [] -> Constraint = ? ; Constraint = intervals(Set) ).

parent(intervals(Set), intervals(Fewer)) :-
    select(_, Set, Fewer),
    Fewer \== [].

pitch(Name, Pitch) :-
    nth0(Pitch, ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"], Name).
