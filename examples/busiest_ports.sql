-- Run it with `firesteel sql --header -d visits=examples/visits.csv -f examples/busiest_ports.sql`.
CREATE TEMPORARY VIEW visits USING csv OPTIONS (path '${visits}', header true, inferSchema true);

SELECT port, count(*) AS visits, sum(tonnes) AS tonnes
FROM visits
GROUP BY port
ORDER BY tonnes DESC;
