CREATE TEMPORARY VIEW mapping (key BIGINT, value STRING) USING csv OPTIONS (path '{file}', sep '\t', quote '');
INSERT OVERWRITE DIRECTORY 'out' USING text
SELECT value
FROM (SELECT CAST(pow({keys} + 1, rand(1)) AS BIGINT) - 1 AS key FROM range({rows}))
JOIN mapping USING (key)
