-- The sorted, sampled and widened copies. Maps and bags pass through as the text that they are.
views = LOAD 'page_views' USING PigStorage('\u0001')
    AS (user:chararray, action, timespent, query_term, ip_addr, timestamp, estimated_revenue, page_info, page_links);
views_by_user = ORDER views BY user;
STORE views_by_user INTO 'page_views_sorted' USING PigStorage('\u0001');
users = LOAD 'users' USING PigStorage('\u0001', '-noschema');
users_by_name = ORDER users BY $0;
STORE users_by_name INTO 'users_sorted' USING PigStorage('\u0001');
power_users = LOAD 'power_users' USING PigStorage('\u0001');
half = SAMPLE power_users 0.5;
STORE half INTO 'power_users_samples' USING PigStorage('\u0001');
fields = LOAD 'page_views' USING PigStorage('\u0001');
tripled = FOREACH fields GENERATE *, *, *;
STORE tripled INTO 'widegroupbydata' USING PigStorage('\u0001');
