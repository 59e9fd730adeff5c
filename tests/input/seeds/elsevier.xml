<full-text-retrieval-response xmlns:ce="ce"><coredata><doi>10.1000/x1</doi><coverDate>2020-01-31</coverDate></coredata>
<article><ce:floats><ce:table><ce:label>Table 1</ce:label><ce:caption><ce:simple-para>Grades.</ce:simple-para></ce:caption>
<tgroup><colspec colname="a"/><colspec colname="b"/><colspec colname="c"/>
<row><entry morerows="1">Grade</entry><entry namest="b" nameend="c">Hardness</entry></row>
<row><entry>cold</entry><entry>hot</entry></row></tgroup></ce:table></ce:floats>
<head><ce:title>Hard Al<ce:inf>2</ce:inf>O<ce:inf>3</ce:inf></ce:title>
<ce:author><ce:given-name>Ann</ce:given-name><ce:surname>Müller</ce:surname></ce:author></head>
<body><ce:section><ce:label>1</ce:label><ce:section-title>Results</ce:section-title>
<ce:para>Al<ce:glyph name="sbnd"/>O conducts 10<ce:sup>−3</ce:sup><ce:hsp/>S <ce:cross-ref refid="b4">[4]</ce:cross-ref>.</ce:para>
</ce:section></body><tail><ce:bib-reference>Kim 2001</ce:bib-reference></tail></article></full-text-retrieval-response>
