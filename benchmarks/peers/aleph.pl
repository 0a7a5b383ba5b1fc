/* Run Aleph on the task of this folder, and keep what it has found so far

    swipl aleph.pl -- ALEPH_ORIG.pl THEORY.pl

Each clause is added to THEORY.pl as soon as it is found, with the seconds since the process began. A seed that
yields no clause is not: Aleph keeps it as a fact, which says nothing of any other example.
*/

:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- initialization(run_aleph, main).

run_aleph :-
    current_prolog_flag(argv, [Aleph, File]),
    consult(Aleph),
    read_all(task),
    set(verbosity, 0),                  % or it spends its time printing every node
    open(File, write, Theory, [buffer(line)]),
    wrap_predicate(show_atoms_left, benchmark, _, after_seed(Theory)),
    induce.

after_seed(Theory) :-
    statistics(process_epoch, Start),
    get_time(Now),
    Seconds is Now - Start,
    '$aleph_global'(last_clause, last_clause(Number)),
    '$aleph_global'(theory, theory(Number, _, Clause, _, _)),
    (   ground(Clause)
    ->  true
    ;   format(Theory, "% found after ~1f s~n~@", [Seconds, portray_clause(Clause)])
    ),
    '$aleph_global'(atoms_left, atoms_left(pos, Intervals)),
    interval_count(Intervals, Left),
    format(user_error, "~0f s: ~d examples left~n", [Seconds, Left]),
    !.
