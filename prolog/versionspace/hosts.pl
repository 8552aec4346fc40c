:- module(vs_hosts,
          [ file_in_use/2,              % +Path, -InUse
            finish_host/0
          ]).

/** <module> Sharing a process with a program that runs Prolog of its own

Such a program may load library(versionspace) from a checkout or a pack, while the Python package
has its own copy of the same files. A module can come from only one file, so whichever copy is loaded
first serves both, provided that the two are alike. Copies that differ are refused.
*/

:- use_module(library(lists), [member/2]).
:- autoload(library(filesex), [directory_member/3]).
:- autoload(library(readutil), [read_file_to_string/3]).

:- multifile user:prolog_load_file/2.

% The files of the library import each other by relative paths. So a load can cross from one copy
% to the other only at the library's main file, or at a module that Python asks for.
user:prolog_load_file(Module:Spec, Options) :-
    format(atom(Text), '~w', [Spec]),
    sub_atom(Text, _, _, _, versionspace),
    absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail)]),
    file_in_use(Path, InUse),
    InUse \== Path,
    !,
    load_files(Module:InUse, Options).

:- dynamic alike/2.                     % Folder, FolderInUse

%!  file_in_use(+Path, -InUse) is det.
%
%   If Path is a file of the library, InUse is that file in the copy that is in use. Else it is Path.

file_in_use(Path, InUse) :-
    (   sub_atom(Path, Before, _, _, '/versionspace'),
        sub_atom(Path, 0, Before, _, Folder),
        atom_concat(Folder, '/versionspace/errors.pl', Errors),
        exists_file(Errors),
        \+ source_file(Path)
    ->  folder_in_use(Used),
        ( Used == Folder -> true ; require_alike(Folder, Used) ),
        atom_concat(Folder, Relative, Path),
        atom_concat(Used, Relative, InUse)
    ;   InUse = Path
    ).

% Every part of the library loads errors.pl, but for the bridge.
folder_in_use(Folder) :-
    (   current_module(vs_errors),
        module_property(vs_errors, file(File))
    ->  true
    ;   module_property(vs_hosts, file(File))
    ),
    file_directory_name(File, Inner),
    file_directory_name(Inner, Folder).

require_alike(Folder, InUse) :-
    (   alike(Folder, InUse)
    ->  true
    ;   forall(( directory_member(InUse, Path, [recursive(true), extensions([pl])]),
                 atom_concat(InUse, Relative, Path),
                 sub_atom(Relative, 0, _, _, '/versionspace')
               ),
               same_text(Folder, Relative, Path))
    ->  assertz(alike(Folder, InUse))
    ;   format(string(Message),
               "Two different copies of the versionspace library cannot share a process: the one \c
                in ~w is loaded, and the one in ~w differs from it. Use one version for both, \c
                or two processes.", [InUse, Folder]),
        throw(error(versionspace(Message), setup))
    ).

same_text(Folder, Relative, Path) :-
    atom_concat(Folder, Relative, Other),
    exists_file(Other),
    read_file_to_string(Path, Text, [encoding(octet)]),
    read_file_to_string(Other, Text, [encoding(octet)]).

%!  finish_host is det.
%
%   Does for the program what halting Prolog would, as Python exits: runs its at_halt/1 hooks, and
%   closes the files that it left open for writing. Prolog itself stays usable.

finish_host :-
    ignore(system:'$run_at_halt'),
    findall(Stream,
            ( stream_property(Stream, file_no(_)), stream_property(Stream, output) ),
            Streams),
    forall(member(Stream, Streams), ignore(catch(finish_stream(Stream), _, true))).

finish_stream(Stream) :-
    stream_property(Stream, file_no(Descriptor)),
    ( Descriptor =< 2 -> flush_output(Stream) ; close(Stream) ).
