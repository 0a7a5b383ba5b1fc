:- encoding(utf8).
:- module(repl,
          [ pair/3,             % ?Lemma1, ?Lemma2, ?Score
            accepted/2,         % ?Lemma1, ?Lemma2
            match/3,            % ?Token1, ?Token2, ?Rule
            covers/3,           % ?Rule, ?Token1, ?Token2
            candidate/2,        % ?Token1, ?Token2
            verbs/1,            % +Lemma1
            verbs/2,            % +Lemma1, +Most
            nouns/1,            % +Lemma2
            nouns/2,            % +Lemma2, +Most
            rules/0,
            pattern/1,          % +Rule
            concordance/1,      % +Rule
            concordance/2,      % +Rule, +Most
            explain/2,          % +Lemma1, +Lemma2
            explain/3,          % +Lemma1, +Lemma2, +Most
            show/1,             % +Token
            show/2,             % +Token1, +Token2
            help/0
          ]).
:- use_module(library(apply), [exclude/3, maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(background, [same_sentence/2, token/10]).
:- use_module(repl_corpus, [ask/2, connect/2, from_each_part/3, given/2, remembered/2, stopped/1]).

/** <module> The predicates of `asares repl`

Each label of the run is a predicate of two tokens.

    ?- lemma(N, saw), is_qualia(N, V), show(N, V).
    ?- pair(saw, Verb, Score), Score > 0.
*/

:- dynamic
    label/2,                    % Rule, Label
    proves/3,                   % Rule, Token1, Token2
    allows/2,                   % Token1, Token2: the relation's own conditions
    candidates_are_given/0.

%!  match(?Token1, ?Token2, ?Rule) is nondet.
%
%   Rule is the first that covers the candidate.  Prolog proves this where a
%   token is known.  With neither known, the run's matches are read out instead,
%   which loads no sentence.

match(First, Second, Rule) :-
    (   var(First), var(Second)
    ->  from_each_part(shards, matches, match(First, Second, Rule))
    ;   candidate(First, Second),
        once(proves(Deciding, First, Second)),
        Rule = Deciding
    ).

%!  covers(?Rule, ?Token1, ?Token2) is nondet.
%
%   Rule covers the candidate, whether or not an earlier one does.

covers(Rule, First, Second) :-
    match(First, Second, _),
    label(Rule, _),
    once(proves(Rule, First, Second)).

candidate(First, Second) :-
    same_sentence(First, Second),
    token(Second, _, _, _, _, _, _, _, _, _),       % fetches given/2 and stopped/1 again, if memory was cleared
    (   candidates_are_given
    ->  once(given(First, Second))
    ;   First \== Second,
        once(allows(First, Second)),
        \+ stopped(First),
        \+ stopped(Second)
    ).

%!  pair(?Lemma1, ?Lemma2, ?Score) is nondet.
%!  accepted(?Lemma1, ?Lemma2) is nondet.
%
%   The rows of pairs.tsv, best first, and those above the cut-off.

pair(First, Second, Score) :-
    ranked(First, Second, Score, _).

accepted(First, Second) :-
    ranked(First, Second, _, 1).

ranked(First, Second, Score, Accepted) :-
    Row = pair(First, Second, Score, Accepted),
    (   member(Column-Lemma, [arg1-First, arg2-Second]), nonvar(Lemma)
    ->  remembered(pairs_with(Column, Lemma), Rows),
        member(Row, Rows)
    ;   from_each_part(pair_pages, pairs, Row)
    ).

verbs(Noun)               :- verbs(Noun, 20).
verbs(Noun, Most)         :- print_top(partners(arg1, Noun, Most), Most).
nouns(Verb)               :- nouns(Verb, 20).
nouns(Verb, Most)         :- print_top(partners(arg2, Verb, Most), Most).
rules                     :- print_reply(rules).
pattern(Rule)             :- must_be(integer, Rule), print_reply(pattern(Rule)).
concordance(Rule)         :- concordance(Rule, 20).
concordance(Rule, Most)   :- must_be(integer, Rule), print_top(concordance(Rule, Most), Most).
explain(Noun, Verb)       :- explain(Noun, Verb, 20).
explain(Noun, Verb, Most) :- print_top(explain(Noun, Verb, Most), Most).
help                      :- print_reply(help).

print_top(Request, Most) :-
    must_be(between(1, 1_000_000), Most),
    print_reply(Request).

print_reply(Request) :-
    ask(Request, [text(Text)]),
    writeln(Text).

%!  show(+Token) is semidet.
%!  show(+Token1, +Token2) is semidet.
%
%   Print the sentence, with the tokens marked.

show(Token) :-
    show(Token, Token).

show(First, Second) :-
    maplist(must_be(integer), [First, Second]),
    token(First, Sentence, Id1, _, _, _, _, _, _, _),
    token(Second, Sentence, Id2, _, _, _, _, _, _, _),
    print_reply(show(Sentence, Id1, Id2)).


                 /*******************************
                 *            START             *
                 *******************************/

main :-
    current_prolog_flag(argv, [Requests, Replies]),
    set_prolog_flag(encoding, utf8),
    forall(member(Stream, [user_input, user_output, user_error]), set_stream(Stream, encoding(utf8))),
    catch(load_run(Requests, Replies), Error, give_up(Error)),
    (   stream_property(user_input, tty(true))
    ->  print_reply(welcome)
    ;   prompt(_, ''),
        maplist(count_own_lines, [user_input, user_error]),
        answer_queries(0, Status),
        halt(Status)
    ).

% The standard streams start with one position, as they share a terminal.
count_own_lines(Stream) :-
    set_stream(Stream, record_position(false)),
    set_stream(Stream, record_position(true)).

give_up(Error) :-
    (   Error = refusal(Text)
    ->  format(user_error, "asares: ~w~nCorrect the relation's background file.~n", [Text])
    ;   print_message(error, Error)
    ),
    halt(1).

load_run(Requests, Replies) :-
    connect(Requests, Replies),
    ask(program, [labels(Labels), predicates(Predicates)|Clauses]),
    maplist(assertz, Clauses),
    forall(member(Label, Labels), define_label(Label)),
    module_property(background, exports(Background)),
    module_property(repl, exports(Helpers)),
    maplist(offer(background), Predicates),
    maplist(offer(background), Background),
    maplist(offer(repl), Helpers).

define_label(Label) :-
    Head =.. [Label, First, Second],
    assertz((user:Head :- match(First, Second, Rule), label(Rule, Label))).

% A label or a class may have the name of a helper, which is then written repl:Helper.
offer(Module, Indicator) :-
    (   current_predicate(user:Indicator)
    ->  true
    ;   Module:export(Indicator),
        user:import(Module:Indicator)
    ).

%!  answer_queries(+Status0, -Status) is det.
%
%   Print every answer to every query of the input, one a line.  Status is 1 if
%   any query raised an error.

answer_queries(Status0, Status) :-
    catch(answer_next(Outcome), Ball, complain(Ball, Outcome)),
    (   Outcome == finished
    ->  Status = Status0
    ;   Status1 is max(Status0, Outcome),
        answer_queries(Status1, Status)
    ).

answer_next(Outcome) :-
    (   peek_code(user_input, 0xFEFF)
    ->  get_code(user_input, _)
    ;   true
    ),
    read_term(user_input, Term, [variable_names(Bindings), module(user)]),
    (   ( Term == end_of_file ; Term == halt )
    ->  Outcome = finished
    ;   ( nonvar(Term), Term = (?- Query) -> true ; Query = Term ),
        forall(( user:Query *-> Truth = true ; Truth = false ), print_answer(Truth, Bindings)),
        flush_output,
        Outcome = 0
    ).

complain(unwind(Reason), _) :-                  % halt/1, from version 9.3
    !,
    throw(unwind(Reason)).
complain(error(io_error(write, user_output), _), finished) :-   % the reader has seen enough, as `head` does
    !.
complain(error(existence_error(procedure, Name), _), 1) :-      % without naming this loop as the caller
    !,
    print_message(error, error(existence_error(procedure, Name), _)).
complain(error(Formal, Context), 1) :-
    !,
    print_message(error, error(Formal, Context)).
complain(Ball, 1) :-
    print_message(error, format("Unhandled exception: ~q", [Ball])).

print_answer(Truth, Bindings) :-
    exclude(is_hidden, Bindings, Shown),
    (   Shown = [First|Rest]
    ->  print_binding('', First),
        maplist(print_binding(', '), Rest)
    ;   write(Truth)
    ),
    writeln('.').

is_hidden(Name = Value) :-
    ( var(Value) ; sub_atom(Name, 0, 1, _, '_') ),
    !.

print_binding(Separator, Name = Value) :-
    format("~w~w = ~W", [Separator, Name, Value, [quoted(true), priority(699), spacing(next_argument)]]).
