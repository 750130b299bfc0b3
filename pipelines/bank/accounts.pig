-- Questions about the bank in $data, written as TSV with no header. The answers go to $answers.
branch = LOAD '$data/branch';
account = LOAD '$data/account';
movement = LOAD '$data/movement';

-- Accounts that pay more than 5%. A current account has no rate, and so is left out.
well_paid = FILTER account BY rate > 5.0BD;
savers = FOREACH well_paid GENERATE cname, rate;
STORE savers INTO '$answers/savers';

-- Accounts that nothing has moved on: a difference, by an outer join.
numbers = FOREACH movement GENERATE no;
active = DISTINCT numbers;
matched = JOIN account BY no LEFT OUTER, active BY no;
unmatched = FILTER matched BY active::no IS NULL;
dormant = FOREACH unmatched GENERATE account::no;
STORE dormant INTO '$answers/dormant';

-- For each account its balance, and its money in and out.
by_account = GROUP movement BY no;
balances = FOREACH by_account {
    paid_in = FILTER movement BY amount > 0.0BD;
    paid_out = FILTER movement BY amount < 0.0BD;
    GENERATE group, SUM(movement.amount), COUNT(paid_in), COUNT(paid_out), MIN(movement.amount), ToString(MAX(movement.tdate), 'yyyy-MM-dd');
};
STORE balances INTO '$answers/balances';

-- The branches, from the one with the most cash.
richest = ORDER branch BY cash DESC, sortcode;
ranking = FOREACH richest GENERATE bname, cash;
STORE ranking INTO '$answers/ranking';
