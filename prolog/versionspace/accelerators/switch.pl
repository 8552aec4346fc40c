:- module(vs_switch,
          [ pays/2,                     % +Accelerator, +Size
            threshold/2                 % ?Name, ?Size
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

%!  threshold(?Name, ?Size) is nondet.
%
%   The accelerator Name pays on inputs of at least this Size. A Name that begins with `most` is
%   an upper limit instead.

threshold(always, 0).
threshold(bisecting, 16).
threshold(dropping_negatives, 33).
threshold(sampling_positives, 33).
threshold(dropping_refuted, 32).
% Truth tables count fewer axes faster than an order can be found for frontier.pl.
threshold(frontiers, 25).
% short_lists.pl goes through all its negatives at each step, and all options to list a negative.
threshold(most_listed_negatives, 512).
threshold(most_listed_options, 512).
% Lists do not look ahead for a filter, so they take one over only where the search is short.
threshold(most_unwatched_options, 32).
