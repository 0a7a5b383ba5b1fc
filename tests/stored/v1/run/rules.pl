% asares rules, format 1
% The first clause that matches a pair of tokens decides its label.
% Edit the clauses freely. A clause keeps its figures only while it agrees with the pattern above it.
:- encoding(utf8).
:- discontiguous sert/2.

% Rule 1, sert: V + (any token)* + N
% positives 3, negatives 0, confidence 0.6875
sert(N,V) :-
    precedes(V,N).
