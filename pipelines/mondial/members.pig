-- Questions about the countries in $data, written as TSV with no header. The answers go to $answers.
country = LOAD '$data/country';
organizations = LOAD '$data/organization';
is_member = LOAD '$data/is_member';

-- Every pair of a populous country and a kind of membership.
populous = FILTER country BY population > 100000000L;
codes = FOREACH populous GENERATE code;
all_types = FOREACH is_member GENERATE type;
types = DISTINCT all_types;
pairs = CROSS codes, types;
STORE pairs INTO '$answers/pairs';

-- The cities that are a capital or a seat, once for each time. Some seats are not known.
capitals = FOREACH country GENERATE capital AS city;
seats = FOREACH organizations GENERATE city;
cities = UNION capitals, seats;
known = FILTER cities BY city IS NOT NULL;
STORE known INTO '$answers/cities';

-- Each country's first two organizations.
by_country = GROUP is_member BY country;
firsts = FOREACH by_country {
    in_order = ORDER is_member BY organization;
    two = LIMIT in_order 2;
    GENERATE group, FLATTEN(two.organization);
};
STORE firsts INTO '$answers/firsts';
