:- module(vs_errors,
          [ refuse/2,                   % +Format, +Arguments
            refuse_as/3,                % +Reason, +Format, +Arguments
            expected/2                  % +What, +Found
          ]).

/** <module> The errors that are written for users

Each is `error(versionspace(Message), Reason)`, and Reason says who may catch it:

  - `refused`: the input is bad, and the error must reach the user.
  - `unlisted`: G cannot be listed. Learning and classifying may go on.
  - `too_many_constraints`: a count or a search should do without this layout.
  - `broken_law(Law)`: a user's kind breaks one of laws.pl.

Reason is never unbound, since every catcher would then take the error for its own.
*/

:- multifile prolog:error_message//1.

prolog:error_message(versionspace(Message)) -->
    [ '~w'-[Message] ].

%!  refuse(+Format, +Arguments) is det.
%!  refuse_as(+Reason, +Format, +Arguments) is det.
%
%   Throws the message that format/2 would print. Reason defaults to `refused`.

refuse(Format, Arguments) :-
    refuse_as(refused, Format, Arguments).

refuse_as(Reason, Format, Arguments) :-
    format(string(Message), Format, Arguments),
    throw(error(versionspace(Message), Reason)).

%!  expected(+What:text, +Found) is det.
%
%   Refuses the argument Found, which should have been What.

expected(What, Found) :-
    refuse("Expected ~w. Found ~W.", [What, Found, [quoted(true), portray(true), max_depth(12)]]).
