pos(grandmother(gaia, zeus)).
pos(grandmother(phoebe, artemis)).
pos(grandmother(rhea, apollo)).
pos(grandmother(hera, harmonia)).

neg(grandmother(cronus, ares)).
neg(grandmother(rhea, zeus)).
neg(grandmother(gaia, apollo)).
neg(grandmother(phoebe, ares)).
