-- The blocked requests in $data, written as TSV with no header, counted by page into $answers.
web_log = LOAD '$data/web_log';
firewall_log = LOAD '$data/firewall_log';

blocked = FILTER firewall_log BY status == 'blocked';
requests = JOIN web_log BY (timestamp, ip_address), blocked BY (timestamp, ip_address);
by_url = GROUP requests BY web_log::url;
pages = FOREACH by_url GENERATE group, COUNT(requests), SUM(requests.web_log::size);
STORE pages INTO '$answers/pages';
