-- The distinct users of page_views, and the first 500 of them.
views = LOAD 'page_views' USING PigStorage('\u0001') AS (user:chararray);
names = DISTINCT views;
sorted = ORDER names BY user;
STORE sorted INTO 'user_names';
first = LIMIT sorted 500;
STORE first INTO 'power_user_names';
