:- module(vs_switch,
          [ pays/2                      % +Accelerator, +Size
          ]).

/** <module> The switch of the accelerators, and their thresholds in Prolog

An accelerator only skips work, so every answer is the same without it. The environment variable
`VERSIONSPACE_ACCELERATORS` is `on` by default. With `off` no accelerator is used, and with `forced`
all are, however small the input. Python reads the same variable.
*/

%!  pays(+Accelerator, +Size) is semidet.
%
%   True when Accelerator is to be used on an input of this Size.

pays(Accelerator, Size) :-
    (   getenv('VERSIONSPACE_ACCELERATORS', Mode)
    ->  true
    ;   Mode = on
    ),
    (   Mode == forced
    ->  true
    ;   Mode \== off,
        threshold(Accelerator, Least),
        Size >= Least
    ).

%   threshold(?Accelerator, ?Least)
%
%   Accelerator pays on inputs of at least this size.

threshold(always, 0).
