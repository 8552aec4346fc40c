empty([]).
first([Item|_], Item).
rest([_|Items], Items).
add_last(Items, Item, Longer) :- append(Items, [Item], Longer).
