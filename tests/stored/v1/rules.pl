% asares rules, format 1
% The first clause that matches a pair of tokens decides its label.
% Edit the clauses freely. A clause keeps its figures only while it agrees with the pattern above it.
:- encoding(utf8).
:- discontiguous is_qualia/2.

% Rule 1, is_qualia: V + "avec" + (any token)* + N
% positives 12, negatives 1.5, confidence 0.8
is_qualia(N,V) :-
    suc(V,C), lemma(C,avec), precedes(V,N).

% Rule 2, is_qualia: "clé" N & V & not suc(N, V)
is_qualia(N,V) :-
    lemma(N,'clé'), \+ suc(N,V).
