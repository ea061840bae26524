"""The code of recompute.py. To follow a run, start in command.py.

A run has these steps:

    check the files   hashes, paths
    read the report   definitions, uses
    read the data     sources, files, stack, dataset, joins, side_tables, csv_file, readings, encoding
    evaluate          expressions, syntax, operators, values
    group the rows    groups, group_forms, naming, kinds, membership, periods
    measure           figures, measures, measuring, incidence, tally, statistics
    intervals         design, observations, intervals, gamma
    tests and models  pairs, models, association, regression, covariance, tails, floats
    small counts      counts, hiding, disclosure
    calc and claims   calc, calc_functions, grid, released
    report            result, compare, trust, output

All of them draw on addresses, dates, decimals, problem and text.

Whatever a report can name is an entry in a table: MEASURES in measures.py, FORMS in
group_forms.py, STEPS in periods.py, FUNCTIONS in expressions.py and calc_functions.py, and the
operators in operators.py.
"""
