:- use_module(library(plunit)).
:- use_module('../../prolog/background').

% "Cut with saws" and "it turns", whose two words head each other as in a faulty parse.
:- forall(member(Fact, [ sentence(0, one, 0, 2),
                         sentence(1, two, 3, 4),
                         token(0, 0, 1, 'Cut', cut, 'VERB', 'VB', ['VerbForm=Inf'], none, root),
                         token(1, 0, 2, with, with, 'ADP', 'IN', [], 0, prep),
                         token(2, 0, 3, saws, saw, 'NOUN', 'NNS', ['Number=Plur'], 1, pobj),
                         token(3, 1, 1, it, it, 'PRON', 'PRP', [], 4, nsubj),
                         token(4, 1, 2, turns, turn, 'VERB', 'VBZ', [], 3, dep),
                         annotation(2, sem, [tool]),
                         lexical(saw, 'NOUN', sem, [artefact]),
                         lexical(cut, 'NOUN', sem, [wound])
                       ]),
          assertz(background:Fact)).

:- begin_tests(background).

means(form(A, cut),                      A,     [0]).
means(feature(A, 'Number=Plur'),         A,     [2]).
means(sem(A, B),                         A-B,   [2-artefact, 2-tool]).
means(initial(A),                        A,     [0, 3]).
means(has_dependent(A, pobj),            A,     [1]).
means(suc(A, B),                         A-B,   [0-1, 1-2, 3-4]).
means(pred(A, B),                        A-B,   [1-0, 2-1, 4-3]).
means(precedes(A, B),                    A-B,   [0-1, 0-2, 1-2, 3-4]).
means((within(A, B, 1), A > B),          A-B,   [1-0, 2-1, 4-3]).
means(same_sentence(A, 3),               A,     [3, 4]).
means(same_lemma(A, 2),                  A,     [2]).
means(in_between(A, B, C),               A-B-C, [0-2-1, 2-0-1]).
means(none_between(0, B, lemma, with),   B,     [0, 1]).
means(none_between(2, B, initial),       B,     [0, 1, 2]).
means(dep(A, pobj, B),                   A-B,   [1-2]).
means(governs(A, B),                     A-B,   [0-1, 1-2, 3-4, 4-3]).
means(dominates(A, B),                   A-B,   [0-1, 0-2, 1-2, 3-3, 3-4, 4-3, 4-4]).

test(solutions, [forall(means(Goal, Template, Expected)), Found == Expected]) :-
    findall(Template, Goal, Solutions),
    msort(Solutions, Found).

% A rule may reach a literal with either token known, or both.
test(any_token_may_be_known, [forall(member(Link, [suc, pred, precedes, same_sentence, governs, dominates]))]) :-
    setof(A-B, call(Link, A, B), Pairs),
    setof(A-B, (between(0, 4, A), call(Link, A, B)), Pairs),
    setof(A-B, (between(0, 4, B), call(Link, A, B)), Pairs),
    setof(A-B, (between(0, 4, A), between(0, 4, B), call(Link, A, B)), Pairs).

:- end_tests(background).
