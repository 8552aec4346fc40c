:- module(vs_printing, []).

/** <module> Spaces and hypotheses in the toplevel's answers

A space is shown by the number of its examples.

The toplevel cuts a list after ten items, and writes a clause's variables as `'$VAR'(0)`. Here a
ground list of `Name=Term`, such as a hypothesis or an instance, is written whole and with letters
for variables, so that it can be read and pasted into the next goal. print/1 is left as it was.
*/

:- use_module(library(apply), [maplist/2]).

:- multifile user:portray/1.

user:portray(Space) :-
    portray_space(Space, []).
user:portray([First|Items]) :-
    is_list(Items),
    maplist(is_item, [First|Items]),
    prolog_current_frame(Frame),
    prolog_frame_attribute(Frame, parent_goal, system:print_message(query, _)),
    write_term([First|Items], [quoted(true), numbervars(true), spacing(next_argument)]).

is_item(Item) :-
    ground(Item),
    Item = (Name=_),
    atom(Name).

% The second argument is for the option portray_goal of write_term/2.
portray_space(Space, _) :-
    subsumes_term(version_space(setting(_, _, _, _), examples(_, _, _, _), _), Space),
    arg(2, Space, examples(Count, Positives, _, _)),
    Negatives is Count - Positives,
    format("<version_space: ~D positive, ~D negative>", [Positives, Negatives]).
