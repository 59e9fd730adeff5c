<sst count="2" uniqueCount="2"><si><t>Abstract</t></si><si><t>The steel was quenched at 800 °C.</t></si></sst>
