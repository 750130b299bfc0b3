-- Each of Pig's joins on the tables in $data. The answers go to $answers.
customer = LOAD '$data/customer';
purchase = LOAD '$data/purchase';
region = LOAD '$data/region';
click = LOAD '$data/click';
payment = LOAD '$data/payment';

by_hash = JOIN purchase BY customer, customer BY id;
STORE by_hash INTO '$answers/hash';

by_copy = JOIN customer BY region, region BY id USING 'replicated';
STORE by_copy INTO '$answers/replicated';

by_sample = JOIN click BY customer, customer BY id USING 'skewed';
STORE by_sample INTO '$answers/skewed';

-- Pig's merge join reads its right side without the stored schema.
indexed = LOAD '$data/customer' USING PigStorage('\t', '-noschema') AS (id: long, name: chararray, region: int);
in_order = JOIN payment BY customer, indexed BY id USING 'merge';
STORE in_order INTO '$answers/merge';
