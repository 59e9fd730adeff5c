<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article SYSTEM "article.dtd">
<article><front><article-meta><article-id pub-id-type="doi">10.1000/x1</article-id>
<title-group><article-title>Hard Al<sub>2</sub>O<sub>3</sub></article-title></title-group>
<contrib contrib-type="author"><name><surname>Müller</surname><given-names>Ann</given-names></name></contrib>
<pub-date><year>2020</year></pub-date><abstract><p><![CDATA[Pores of <5 nm close.]]></p></abstract></article-meta></front>
<body><sec><label>1</label><title>Results</title>
<p>It conducts 10<sup>&minus;3</sup>&#160;S<xref ref-type="bibr">4</xref><fn><p>In air.</p></fn>
<table-wrap><label>Table 1</label><caption><p>Grades.</p></caption><table><tr><td colspan="2">A</td><td>12</td></tr></table></table-wrap>
at <inline-formula><tex-math>$T_{m}^{2}$</tex-math></inline-formula> and <math><mfrac><msubsup><mi>K</mi><mi>c</mi><mn>2</mn></msubsup><msqrt><mi>a</mi></msqrt></mfrac></math>.</p>
</sec></body>
<back><ref-list><ref><element-citation><surname>Kim</surname><year>2001</year></element-citation></ref></ref-list></back></article>
