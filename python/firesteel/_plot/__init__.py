"""The charts of both `DataFrame.plot` and the pandas API's `.plot`.

Each accessor makes a `Source`. `rows` and `distributions` have the engine reduce it to what a chart can show, and
`figures` hands that to Plotly.
"""
